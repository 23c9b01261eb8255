find_package(CLI11 REQUIRED CONFIG)
find_package(Threads REQUIRED)
find_library(EVENT_CORE_LIBRARY event_core REQUIRED)
find_library(EVENT_EXTRA_LIBRARY event_extra REQUIRED)

gamec_folder(cli)
target_link_libraries(gamec_cli PUBLIC gamec_base gamec_driver gamec_analysis gamec_game gamec_session
                                PRIVATE gamec_bundle gamec_json gamec_lsp gamec_protocol gamec_service gamec_storage gamec_terminal gamec_workbench
                                        CLI11::CLI11 Threads::Threads ${EVENT_EXTRA_LIBRARY} ${EVENT_CORE_LIBRARY})
set_source_files_properties(command_line.cpp engine_commands.cpp PROPERTIES COMPILE_DEFINITIONS GAMEC_VERSION="${PROJECT_VERSION}")

add_executable(gamec main/main.cpp)
target_link_libraries(gamec PRIVATE gamec_cli)
add_dependencies(gamec gamec_runtime gamec_web gamec_locale)
set_target_properties(gamec PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR})
