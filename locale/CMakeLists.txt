# Each LANGUAGE.po becomes lib/gamec/locale/LANGUAGE.mo.
find_program(MSGFMT msgfmt REQUIRED)
set(folder ${PROJECT_BINARY_DIR}/lib/gamec/locale)
file(MAKE_DIRECTORY ${folder})
file(GLOB translations CONFIGURE_DEPENDS *.po)
foreach(translation IN LISTS translations)
  cmake_path(GET translation STEM language)
  add_custom_command(
    OUTPUT ${folder}/${language}.mo
    COMMAND ${MSGFMT} --no-hash -o ${folder}/${language}.mo ${translation}
    DEPENDS ${translation}
    VERBATIM)
  list(APPEND catalogues ${folder}/${language}.mo)
endforeach()
add_custom_target(gamec_locale ALL DEPENDS ${catalogues})
