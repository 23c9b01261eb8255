gamec_folder(model)
target_link_libraries(gamec_model INTERFACE gamec_base gamec_abi)
