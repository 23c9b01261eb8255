gamec_folder(storage)
find_library(UCHARDET_LIBRARY uchardet REQUIRED)
target_link_libraries(gamec_storage PUBLIC gamec_game PRIVATE ${UCHARDET_LIBRARY})
