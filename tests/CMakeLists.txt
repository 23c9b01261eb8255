find_package(Catch2 REQUIRED CONFIG)
find_package(Python3 REQUIRED COMPONENTS Interpreter)

# Every library of the product, so that a new folder of tests needs no entry here.
function(gamec_libraries_below directory result)
  get_directory_property(targets DIRECTORY ${directory} BUILDSYSTEM_TARGETS)
  get_directory_property(children DIRECTORY ${directory} SUBDIRECTORIES)
  foreach(target IN LISTS targets)
    get_target_property(type ${target} TYPE)
    if(type MATCHES "^(STATIC|INTERFACE)_LIBRARY$")
      list(APPEND ${result} ${target})
    endif()
  endforeach()
  foreach(child IN LISTS children)
    gamec_libraries_below(${child} ${result})
  endforeach()
  set(${result} ${${result}} PARENT_SCOPE)
endfunction()
gamec_libraries_below(${PROJECT_SOURCE_DIR}/runtime libraries)
gamec_libraries_below(${PROJECT_SOURCE_DIR}/compiler libraries)

list(REMOVE_ITEM libraries gamec_api) # it needs a built game to link with

add_custom_target(tests)

# The .cpp files of tests/AREA become the program AREA_tests.
file(GLOB sources CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */*.cpp)
foreach(source IN LISTS sources)
  cmake_path(GET source PARENT_PATH area)
  if(NOT TARGET ${area}_tests)
    add_executable(${area}_tests)
    target_link_libraries(${area}_tests PRIVATE ${libraries} Catch2::Catch2WithMain)
    target_include_directories(${area}_tests PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
    target_compile_definitions(${area}_tests PRIVATE GAMEC_SOURCE_DIR="${PROJECT_SOURCE_DIR}")
    target_compile_options(${area}_tests PRIVATE -O0) # Catch2's macros are slow to optimise
    add_dependencies(tests ${area}_tests)
    add_test(NAME ${area} COMMAND ${area}_tests WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  endif()
  target_sources(${area}_tests PRIVATE ${source})
endforeach()

find_package(CLI11 REQUIRED CONFIG)
file(GLOB sources CONFIGURE_DEPENDS differential/support/*.cpp)
add_library(differential STATIC ${sources})
target_link_libraries(differential PUBLIC ${libraries} ${CMAKE_DL_LIBS})
target_include_directories(differential PUBLIC ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(differential PUBLIC GAMEC_COMMAND="${PROJECT_BINARY_DIR}/gamec")
target_compile_options(differential PRIVATE -O1)
target_link_libraries(differential_tests PRIVATE differential)
add_executable(random_programs differential/tool/main.cpp)
target_link_libraries(random_programs PRIVATE differential CLI11::CLI11)
target_compile_options(random_programs PRIVATE -O0)
add_dependencies(random_programs gamec)
add_dependencies(tests random_programs)

target_link_libraries(embedding_tests PRIVATE gamec_api)
target_link_libraries(schema_tests PRIVATE gamec_api)
target_link_libraries(secrets_tests PRIVATE gamec_api)

# Each tests/AREA/test_NAME.py is a unittest module, which drives the program through support/gamec.py.
file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} */test_*.py)
list(FILTER scripts EXCLUDE REGEX "^python/") # those run where the wheel is installed
# `./dev sanitize --quick` leaves these out, since they take the sanitizers longest.
set(long_scripts analysis.analysis diagnostics.golden draw.drawings end_to_end.interrupts end_to_end.nothing_lost
    frozen.releases game.every_game game.whole_positions language.geometry language.growth language.thresholds
    language.time language.variants languages.chinese library.batoo_views plan.plans protocol.uci records.files
    search.solve search.study secrets.secrets workbench.profile)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "/test_(.*)\\.py$" ".\\1" name ${script})
  add_test(NAME ${name} COMMAND Python3::Interpreter -B -m unittest tests/${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES ENVIRONMENT "GAMEC=${PROJECT_BINARY_DIR}/gamec")
  if(NOT name IN_LIST long_scripts)
    set_tests_properties(${name} PROPERTIES LABELS quick)
  endif()
endforeach()
add_dependencies(tests gamec)

add_subdirectory(fuzz)
add_subdirectory(page)
if(GAMEC_PYTHON)
  add_subdirectory(python)
endif()
