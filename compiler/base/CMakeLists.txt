gamec_folder(base)
target_link_libraries(gamec_base PUBLIC fmt::fmt PRIVATE ${UTF8PROC_LIBRARY})
