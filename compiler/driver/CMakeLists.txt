gamec_folder(driver)
target_link_libraries(gamec_driver PUBLIC gamec_abi gamec_api gamec_base PRIVATE gamec_game gamec_syntax gamec_check gamec_interpret gamec_lower gamec_optimise
                                   gamec_codegen gamec_jit gamec_draw ${UTF8PROC_LIBRARY})
set_source_files_properties(library.cpp PROPERTIES COMPILE_DEFINITIONS GAMEC_SOURCE_ROOT="${PROJECT_SOURCE_DIR}")
