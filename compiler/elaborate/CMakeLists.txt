gamec_folder(elaborate)
target_link_libraries(gamec_elaborate PUBLIC gamec_model gamec_resolve PRIVATE gamec_board gamec_interpret)
# When a statement is moved, g++ 12 warns of the forms that its variant does not hold.
target_compile_options(gamec_elaborate PRIVATE $<$<CXX_COMPILER_ID:GNU>:-Wno-maybe-uninitialized>)
