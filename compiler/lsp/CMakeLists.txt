find_library(EVENT_EXTRA_LIBRARY event_extra REQUIRED)
find_library(EVENT_CORE_LIBRARY event_core REQUIRED)
gamec_folder(lsp)
target_link_libraries(gamec_lsp PUBLIC gamec_editor PRIVATE gamec_draw gamec_json gamec_storage nlohmann_json::nlohmann_json
                                ${EVENT_EXTRA_LIBRARY} ${EVENT_CORE_LIBRARY} ${UTF8PROC_LIBRARY})
set_source_files_properties(server.cpp PROPERTIES COMPILE_DEFINITIONS GAMEC_VERSION="${PROJECT_VERSION}")
