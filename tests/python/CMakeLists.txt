# The wheel is made from this build, and installed in a new environment. Each test_NAME.py runs there.
set(environment ${CMAKE_CURRENT_BINARY_DIR}/environment)
add_test(NAME python.install
         COMMAND bash ${CMAKE_CURRENT_SOURCE_DIR}/install.sh ${GAMEC_PYTHON} ${PROJECT_BINARY_DIR} ${environment})
set_tests_properties(python.install PROPERTIES FIXTURES_SETUP wheel)
add_dependencies(tests gamec_python)

file(GLOB scripts CONFIGURE_DEPENDS RELATIVE ${CMAKE_CURRENT_SOURCE_DIR} test_*.py)
foreach(script IN LISTS scripts)
  string(REGEX REPLACE "test_(.*)\\.py$" "python.\\1" name ${script})
  add_test(NAME ${name} COMMAND ${environment}/bin/python -B -m unittest tests/python/${script}
           WORKING_DIRECTORY ${PROJECT_SOURCE_DIR})
  set_tests_properties(${name} PROPERTIES FIXTURES_REQUIRED wheel ENVIRONMENT "GAMEC=${PROJECT_BINARY_DIR}/gamec")
endforeach()
