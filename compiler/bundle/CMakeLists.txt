gamec_folder(bundle)
target_link_libraries(gamec_bundle PUBLIC gamec_api gamec_driver gamec_game gamec_page
                                   PRIVATE gamec_codegen gamec_jit gamec_llvm gamec_lower gamec_storage gamec_workbench)
get_target_property(endings gamec_api FUNCTION_ENDINGS)
list(JOIN endings " " endings)
set_source_files_properties(bundle.cpp PROPERTIES COMPILE_DEFINITIONS GAMEC_FUNCTION_ENDINGS="${endings}")

add_subdirectory(wasm)
