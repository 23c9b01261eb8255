add_subdirectory(abi)
add_subdirectory(game)
add_subdirectory(draw)
add_subdirectory(repl)
