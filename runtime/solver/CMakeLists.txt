gamec_folder(solver)
target_link_libraries(gamec_solver PUBLIC gamec_game gamec_search)
