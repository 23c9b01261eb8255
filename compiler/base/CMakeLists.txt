gamec_folder(base)
target_link_libraries(gamec_base PUBLIC gamec_i18n fmt::fmt PRIVATE gamec_game ${UTF8PROC_LIBRARY})
