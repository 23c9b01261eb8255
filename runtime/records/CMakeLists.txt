gamec_folder(records)
target_link_libraries(gamec_records PUBLIC gamec_game gamec_notation PRIVATE fmt::fmt)
