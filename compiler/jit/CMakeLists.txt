gamec_folder(jit)
target_link_libraries(gamec_jit PRIVATE gamec_i18n gamec_llvm)
