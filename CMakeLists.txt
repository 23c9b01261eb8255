cmake_minimum_required(VERSION 3.25)
project(gamec VERSION 0.2.0 LANGUAGES C CXX) # LLVM's package needs C

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
# Most of a source file's compile time goes on its headers, so the sources of a target are compiled as one.
option(CMAKE_UNITY_BUILD "Compile each folder as one unit" ON)
set(CMAKE_UNITY_BUILD_BATCH_SIZE 0)
if(NOT CMAKE_BUILD_TYPE)
  set(CMAKE_BUILD_TYPE Release CACHE STRING "" FORCE)
endif()
set(CMAKE_CXX_FLAGS_RELEASE "-O2")
# The program and the Python module link the same libraries. Without interposition, they inline as a program does.
set(CMAKE_POSITION_INDEPENDENT_CODE ON)
add_compile_options(-fno-semantic-interposition)

option(GAMEC_WERROR "Treat warnings as errors" OFF)
# A case that is left out is always an error, as a form that is left out of a visitor is.
add_compile_options(-Wall -Wextra -Werror=switch -Wno-missing-field-initializers $<$<BOOL:${GAMEC_WERROR}>:-Werror>)

find_package(fmt REQUIRED CONFIG)
find_package(nlohmann_json REQUIRED CONFIG)
find_library(UTF8PROC_LIBRARY utf8proc REQUIRED)

# A folder is one target. Its headers are reachable only through a link to it, so an include that
# runs against the dependencies does not compile. An EMBEDDED one goes into built games, and so has only
# the standard library.
function(gamec_folder name)
  set(root ${PROJECT_BINARY_DIR}/include/${name})
  file(MAKE_DIRECTORY ${root})
  file(CREATE_LINK ${CMAKE_CURRENT_SOURCE_DIR} ${root}/${name} SYMBOLIC)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(sources)
    add_library(gamec_${name} STATIC ${sources})
    target_include_directories(gamec_${name} PUBLIC ${root})
    if(EMBEDDED IN_LIST ARGN)
      target_compile_options(gamec_${name} PRIVATE -ffunction-sections -fdata-sections)
    endif()
  else()
    add_library(gamec_${name} INTERFACE)
    target_include_directories(gamec_${name} INTERFACE ${root})
  endif()
endfunction()

add_subdirectory(runtime)
add_subdirectory(grammar)
add_subdirectory(compiler)

set(GAMEC_PYTHON "" CACHE FILEPATH "A Python that has nanobind, for which to build the module")
if(SKBUILD) # pip wants the module alone
  set(GAMEC_PYTHON ${Python_EXECUTABLE})
  add_subdirectory(python)
  return()
endif()

add_subdirectory(locale)
add_subdirectory(compiler/editor)
add_subdirectory(compiler/lsp)
add_subdirectory(compiler/cli)
add_subdirectory(packaging)
if(GAMEC_PYTHON)
  add_subdirectory(python)
endif()

option(GAMEC_TESTS "Build the tests" ON)
if(GAMEC_TESTS)
  enable_testing()
  add_subdirectory(tests)
endif()
