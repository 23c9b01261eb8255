# The installed tree. gamec finds the rest of it from bin/gamec, so these folders are fixed and the tree can move.
set_target_properties(gamec PROPERTIES INSTALL_RPATH_USE_LINK_PATH ON)
install(TARGETS gamec DESTINATION bin)
install(DIRECTORY ${PROJECT_BINARY_DIR}/lib/gamec DESTINATION lib)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/stdlib ${PROJECT_SOURCE_DIR}/examples ${PROJECT_SOURCE_DIR}/editors
        DESTINATION share/gamec
        PATTERN __pycache__ EXCLUDE PATTERN build EXCLUDE PATTERN node_modules EXCLUDE)
file(GLOB readmes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/README*.md ${PROJECT_SOURCE_DIR}/CHANGELOG*.md)
install(FILES ${readmes} DESTINATION share/doc/gamec)
install(DIRECTORY ${PROJECT_SOURCE_DIR}/docs DESTINATION share/doc/gamec)
# The pages link to these as they lie in the checkout.
foreach(folder stdlib examples editors)
  file(CREATE_LINK ../../gamec/${folder} ${CMAKE_CURRENT_BINARY_DIR}/${folder} SYMBOLIC)
  install(FILES ${CMAKE_CURRENT_BINARY_DIR}/${folder} DESTINATION share/doc/gamec)
endforeach()

include(CMakePackageConfigHelpers)
write_basic_package_version_file(gamec-config-version.cmake COMPATIBILITY AnyNewerVersion)
install(FILES gamec-config.cmake ${CMAKE_CURRENT_BINARY_DIR}/gamec-config-version.cmake DESTINATION lib/cmake/gamec)

# Installs what `gamec ARGN` prints, in English.
function(install_output folder name)
  set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
  list(JOIN ARGN " " arguments)
  install(CODE "execute_process(COMMAND [[${CMAKE_COMMAND}]] -E env LC_ALL=C [[$<TARGET_FILE:gamec>]] ${arguments}
                                OUTPUT_FILE [[${file}]] COMMAND_ERROR_IS_FATAL ANY)")
  install(FILES ${file} DESTINATION share/${folder})
endfunction()
install_output(man/man1 gamec.1 manual)
install_output(bash-completion/completions gamec completion bash)
install_output(zsh/vendor-completions _gamec completion zsh)
install_output(fish/vendor_completions.d gamec.fish completion fish)

set(CPACK_GENERATOR TGZ)
find_program(DPKG_SHLIBDEPS dpkg-shlibdeps)
if(DPKG_SHLIBDEPS)
  list(APPEND CPACK_GENERATOR DEB)
endif()
set(CPACK_PACKAGE_VENDOR "The gamec project")
set(CPACK_PACKAGE_CONTACT "The gamec project")
set(CPACK_PACKAGE_DESCRIPTION_SUMMARY "language and compiler for the rules of board games")
set(CPACK_PACKAGE_DESCRIPTION
    "gamec compiles a rule file to a native move generator. It plays, counts, times\nand studies the game, or builds it as a C library. Its library holds Chinese\nfolk games, Go variants, chess and other classics.")
set(CPACK_PACKAGE_FILE_NAME gamec-${PROJECT_VERSION}-linux-${CMAKE_SYSTEM_PROCESSOR})
set(CPACK_STRIP_FILES ON)
set(CPACK_VERBATIM_VARIABLES ON)
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION devel)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "binutils, gcc | c-compiler, libc6-dev | libc-dev") # for `gamec build`
set(CPACK_DEBIAN_PACKAGE_SUGGESTS cmake)
include(CPack)
