gamec_folder(analysis)
target_link_libraries(gamec_analysis PUBLIC gamec_game gamec_search gamec_solver PRIVATE gamec_storage gamec_draw fmt::fmt)
