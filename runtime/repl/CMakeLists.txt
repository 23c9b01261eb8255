find_library(EDIT_LIBRARY edit REQUIRED)
find_path(EDIT_INCLUDE histedit.h REQUIRED)

gamec_folder(repl)
target_include_directories(gamec_repl SYSTEM PRIVATE ${EDIT_INCLUDE})
target_link_libraries(gamec_repl PUBLIC gamec_game gamec_draw gamec_search PRIVATE fmt::fmt ${EDIT_LIBRARY})
