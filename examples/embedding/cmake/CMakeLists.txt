# Two games in one program.
#
#   cmake -S . -B build -DCMAKE_PREFIX_PATH=WHERE_GAMEC_IS_INSTALLED
#   cmake --build build
#   build/count_moves
cmake_minimum_required(VERSION 3.21)
project(count_moves LANGUAGES CXX)

find_package(gamec REQUIRED)

# GAME may also be the path of a rule file. The library is rebuilt when that, or a file that it uses, changes.
gamec_add_game(noughts GAME tic-tac-toe)
gamec_add_game(small_hex GAME hex OPTIONS columns=3 rows=3 SHARED)

add_executable(count_moves count_moves.cpp)
target_link_libraries(count_moves PRIVATE noughts small_hex)
