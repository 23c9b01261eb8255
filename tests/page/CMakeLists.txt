# Each NAME.test.ts drives pages in a browser. A tree that borrows its runtime of pages leaves them to the lender.
add_custom_target(page_scripts)
if(GAMEC_WEB_FROM OR NOT ESBUILD OR NOT WASM_STANDARD_LIBRARY)
  return()
endif()
file(GLOB scripts CONFIGURE_DEPENDS *.test.ts)
file(GLOB imported CONFIGURE_DEPENDS support/*.ts ${PROJECT_SOURCE_DIR}/runtime/page/web/*.ts)
foreach(script IN LISTS scripts)
  cmake_path(GET script STEM name)
  set(bundle ${CMAKE_CURRENT_BINARY_DIR}/${name}.cjs)
  add_custom_command(
    OUTPUT ${bundle}
    COMMAND ${ESBUILD} ${script} --bundle --platform=node --external:playwright-core --log-level=warning --outfile=${bundle}
    DEPENDS ${script} ${imported}
    VERBATIM)
  target_sources(page_scripts PRIVATE ${bundle})
  add_test(NAME browser.${name} COMMAND node ${bundle} WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(browser.${name} PROPERTIES
                       ENVIRONMENT "GAMEC=${PROJECT_BINARY_DIR}/gamec;NODE_PATH=${PROJECT_SOURCE_DIR}/tools/node_modules")
endforeach()
add_dependencies(page_scripts gamec)
add_dependencies(tests page_scripts)
