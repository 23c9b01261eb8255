gamec_folder(ast)
target_link_libraries(gamec_ast INTERFACE gamec_base)
