gamec_folder(check)
target_link_libraries(gamec_check PUBLIC gamec_ast gamec_model)
