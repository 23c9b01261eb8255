# A built game links this folder, so it uses the standard library alone.
gamec_folder(game)
target_link_libraries(gamec_game PUBLIC gamec_abi)
set_target_properties(gamec_game PROPERTIES POSITION_INDEPENDENT_CODE ON)
