find_program(ANTLR4_TOOL NAMES antlr4 antlr REQUIRED)
find_path(ANTLR4_INCLUDE antlr4-runtime.h PATH_SUFFIXES antlr4-runtime REQUIRED)
find_library(ANTLR4_LIBRARY NAMES libantlr4-runtime.a antlr4-runtime REQUIRED)
find_library(ANTLR4_SHARED_LIBRARY antlr4-runtime REQUIRED)

set(generated ${CMAKE_CURRENT_BINARY_DIR}/generated)
add_custom_command(
  OUTPUT ${generated}/GameLexer.cpp ${generated}/GameLexer.h ${generated}/GameParser.cpp ${generated}/GameParser.h
  COMMAND ${ANTLR4_TOOL} -Dlanguage=Cpp -encoding UTF-8 -Werror -no-visitor -no-listener -package gamec_grammar
          -Xexact-output-dir -o ${generated} Game.g4
  WORKING_DIRECTORY ${CMAKE_CURRENT_SOURCE_DIR}
  DEPENDS Game.g4
  VERBATIM)

add_library(gamec_grammar STATIC ${generated}/GameLexer.cpp ${generated}/GameParser.cpp)
target_include_directories(gamec_grammar SYSTEM PUBLIC ${generated} ${ANTLR4_INCLUDE})
# ANTLR 4.7 writes u8"" literals into plain strings.
target_compile_options(gamec_grammar PRIVATE -w -fno-char8_t)
# Debian's static library is not position-independent, so the Python module cannot hold it.
set(in_module $<STREQUAL:$<TARGET_PROPERTY:TYPE>,MODULE_LIBRARY>)
target_link_libraries(gamec_grammar PUBLIC $<IF:${in_module},${ANTLR4_SHARED_LIBRARY},${ANTLR4_LIBRARY}>)
