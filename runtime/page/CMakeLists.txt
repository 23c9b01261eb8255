gamec_folder(page)
target_link_libraries(gamec_page PUBLIC gamec_session PRIVATE gamec_json fmt::fmt nlohmann_json::nlohmann_json)
