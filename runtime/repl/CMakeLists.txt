gamec_folder(repl)
target_link_libraries(gamec_repl PUBLIC gamec_game)
