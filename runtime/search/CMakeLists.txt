find_package(Threads REQUIRED)

gamec_folder(search)
target_link_libraries(gamec_search PUBLIC gamec_game Threads::Threads)
