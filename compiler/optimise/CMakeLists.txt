gamec_folder(optimise)
target_link_libraries(gamec_optimise PUBLIC gamec_ir)
