# What find_package(gamec) gives: the program gamec::gamec, and
#
#   gamec_add_game(TARGET GAME game [STATIC|SHARED] [OPTIONS name=value...]
#                  [PREFIX name] [CPU name] [ACTIONS auto|whole|parts])
#
# which makes a library that plays one game. Whatever links it can include "TARGET.h".
if(CMAKE_VERSION VERSION_LESS 3.21)
  set(gamec_FOUND FALSE)
  set(gamec_NOT_FOUND_MESSAGE "gamec needs CMake 3.21 or later")
  return()
endif()
cmake_policy(PUSH)
cmake_policy(VERSION 3.21)

if(NOT TARGET gamec::gamec)
  file(REAL_PATH "${CMAKE_CURRENT_LIST_DIR}" gamec_ROOT_FOLDER)
  file(REAL_PATH "${gamec_ROOT_FOLDER}/../../.." gamec_ROOT_FOLDER)
  add_executable(gamec::gamec IMPORTED)
  set_target_properties(gamec::gamec PROPERTIES IMPORTED_LOCATION "${gamec_ROOT_FOLDER}/bin/gamec")
  unset(gamec_ROOT_FOLDER)
endif()

function(gamec_add_game target)
  cmake_parse_arguments(PARSE_ARGV 1 given "STATIC;SHARED" "GAME;PREFIX;CPU;ACTIONS" "OPTIONS")
  if(NOT given_GAME OR given_UNPARSED_ARGUMENTS OR given_KEYWORDS_MISSING_VALUES OR (given_STATIC AND given_SHARED))
    message(FATAL_ERROR "usage: gamec_add_game(TARGET GAME game [STATIC|SHARED] [OPTIONS name=value...] "
                        "[PREFIX name] [CPU name] [ACTIONS auto|whole|parts])")
  endif()
  if(NOT given_PREFIX)
    string(MAKE_C_IDENTIFIER "${target}" given_PREFIX)
  endif()
  set(flags --prefix "${given_PREFIX}")
  foreach(option IN LISTS given_OPTIONS)
    list(APPEND flags -D "${option}")
  endforeach()
  if(given_CPU)
    list(APPEND flags --cpu "${given_CPU}")
  endif()
  if(given_ACTIONS)
    list(APPEND flags --actions "${given_ACTIONS}")
  endif()

  set(folder "${CMAKE_CURRENT_BINARY_DIR}/gamec/${target}")
  set(stem "${folder}/${target}")
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(
    OUTPUT "${stem}.o" "${stem}.h"
    COMMAND gamec::gamec build "${given_GAME}" --emit obj -o "${stem}.o" --depfile "${stem}.d" ${flags}
    DEPENDS gamec::gamec
    DEPFILE "${stem}.d"
    WORKING_DIRECTORY "${CMAKE_CURRENT_SOURCE_DIR}"
    COMMENT "Compiling the game ${given_GAME}"
    VERBATIM)

  set(type STATIC)
  if(given_SHARED)
    set(type SHARED)
  endif()
  set(language CXX)
  if(CMAKE_C_COMPILER_LOADED)
    set(language C)
  endif()
  add_library(${target} ${type} "${stem}.o" "${stem}.h")
  set_target_properties(${target} PROPERTIES LINKER_LANGUAGE ${language})
  target_include_directories(${target} INTERFACE "$<BUILD_INTERFACE:${folder}>")
endfunction()

cmake_policy(POP)
