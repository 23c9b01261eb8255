find_package(Threads REQUIRED)

gamec_folder(protocol)
target_link_libraries(gamec_protocol PUBLIC gamec_session Threads::Threads PRIVATE fmt::fmt)
