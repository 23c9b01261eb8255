add_subdirectory(abi)
add_subdirectory(game)
add_subdirectory(repl)
