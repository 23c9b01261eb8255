gamec_folder(session)
target_link_libraries(gamec_session PUBLIC gamec_game gamec_draw gamec_notation gamec_records gamec_search PRIVATE gamec_storage fmt::fmt)
