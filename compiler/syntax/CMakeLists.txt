gamec_folder(syntax)
target_link_libraries(gamec_syntax PUBLIC gamec_ast PRIVATE gamec_grammar)
