gamec_folder(abi)
target_link_libraries(gamec_abi INTERFACE gamec_i18n)
