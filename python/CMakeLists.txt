# The module gamec._native, and the component `python`, which is all that a wheel holds.
set(Python_EXECUTABLE ${GAMEC_PYTHON})
find_package(Python 3.11 REQUIRED COMPONENTS Interpreter Development.Module)
execute_process(COMMAND ${Python_EXECUTABLE} -m nanobind --cmake_dir OUTPUT_VARIABLE nanobind_ROOT
                OUTPUT_STRIP_TRAILING_WHITESPACE COMMAND_ERROR_IS_FATAL ANY)
find_package(nanobind 2.5 REQUIRED CONFIG)

file(GLOB sources CONFIGURE_DEPENDS native/*.cpp)
nanobind_add_module(gamec_python NOMINSIZE NOSTRIP NB_SUPPRESS_WARNINGS ${sources})
target_include_directories(gamec_python PRIVATE ${CMAKE_CURRENT_SOURCE_DIR})
target_compile_definitions(gamec_python PRIVATE GAMEC_VERSION="${PROJECT_VERSION}")
target_link_libraries(gamec_python PRIVATE gamec_analysis gamec_api gamec_bundle gamec_json gamec_service)
# A process may hold another LLVM, as it does with Numba or PyTorch, so this one is seen by nothing else.
# The old kind of run path also serves the libraries that those in libs/ need.
target_link_options(gamec_python PRIVATE LINKER:--exclude-libs,ALL,--as-needed,--disable-new-dtags)
set_target_properties(gamec_python PROPERTIES OUTPUT_NAME _native INSTALL_RPATH $ORIGIN/libs)

set(in_wheel COMPONENT python EXCLUDE_FROM_ALL)
install(TARGETS gamec_python RUNTIME_DEPENDENCY_SET needed LIBRARY DESTINATION gamec ${in_wheel})
install(RUNTIME_DEPENDENCY_SET needed
        PRE_EXCLUDE_REGEXES "^ld-linux" "^lib(c|m|dl|rt|pthread)\\.so"
        POST_EXCLUDE_REGEXES "^(/usr)?/lib.*/lib(gcc_s|stdc\\+\\+|z)\\.so"
        LIBRARY DESTINATION gamec/libs ${in_wheel})
install(DIRECTORY gamec DESTINATION . ${in_wheel} PATTERN __pycache__ EXCLUDE)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/stdlib ${PROJECT_SOURCE_DIR}/examples DESTINATION gamec/library ${in_wheel}
        FILES_MATCHING PATTERN *.game)
