# lib/gamec/web: the runtime as WebAssembly, and the page's scripts and styles. None of it depends on how gamec
# itself is compiled, so a second build tree can borrow the first one's.
set(folder ${PROJECT_BINARY_DIR}/lib/gamec/web)

# The bytes below the runtime's own data that are left for a game's tables, and the bytes of stack.
set(tables 16777216)
set(stack 16777216)
target_compile_definitions(gamec_bundle PRIVATE GAMEC_WEB_TABLES=${tables} GAMEC_WEB_STACK=${stack})

set(GAMEC_WEB_FROM "" CACHE PATH "Another build tree, whose runtime of web pages this one uses")
if(GAMEC_WEB_FROM)
  file(MAKE_DIRECTORY ${PROJECT_BINARY_DIR}/lib/gamec)
  file(CREATE_LINK ${GAMEC_WEB_FROM}/lib/gamec/web ${folder} SYMBOLIC)
  add_custom_target(gamec_web)
  return()
endif()

find_program(WASM_COMPILER clang++-19)
find_program(ESBUILD esbuild)
find_file(WASM_STANDARD_LIBRARY wasm32-wasi/libc++.a PATHS /usr/lib)
if(NOT WASM_COMPILER OR NOT ESBUILD OR NOT WASM_STANDARD_LIBRARY)
  message(WARNING "There is no clang++-19 with libc++ for wasm32, or no esbuild, so gamec will make no web pages")
  add_custom_target(gamec_web)
  return()
endif()
file(MAKE_DIRECTORY ${folder})

# Links to the libraries of headers, so that the host's other headers stay unseen.
set(headers ${CMAKE_CURRENT_BINARY_DIR}/include)
file(MAKE_DIRECTORY ${headers})
find_path(FMT_INCLUDE fmt/format.h REQUIRED)
find_path(JSON_INCLUDE nlohmann/json.hpp REQUIRED)
file(CREATE_LINK ${FMT_INCLUDE}/fmt ${headers}/fmt SYMBOLIC)
file(CREATE_LINK ${JSON_INCLUDE}/nlohmann ${headers}/nlohmann SYMBOLIC)

set(machine --target=wasm32-wasi -mbulk-memory -fwasm-exceptions)

# Compiles the sources of a folder as one unit, without those named, which need files, threads or a terminal.
function(wasm_folder path optimisation)
  file(GLOB sources CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/${path}/*.cpp)
  foreach(left_out IN LISTS ARGN)
    list(REMOVE_ITEM sources ${PROJECT_SOURCE_DIR}/${path}/${left_out}.cpp)
  endforeach()
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN sources "" text)
  cmake_path(GET path FILENAME name)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/${name})
  file(CONFIGURE OUTPUT ${unit}.cpp CONTENT "${text}")
  add_custom_command(
    OUTPUT ${unit}.o
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${WASM_COMPILER} ${machine} -std=c++20 ${optimisation} -Wall -Wextra
            -Wno-missing-field-initializers $<$<BOOL:${GAMEC_WERROR}>:-Werror> -DFMT_HEADER_ONLY -DJSON_NO_IO -DNDEBUG
            -I${PROJECT_SOURCE_DIR}/runtime -I${PROJECT_SOURCE_DIR}/compiler -isystem ${headers}
            -MD -MF ${unit}.d -c ${unit}.cpp -o ${unit}.o
    DEPENDS ${unit}.cpp
    DEPFILE ${unit}.d
    COMMENT "Building ${path} as WebAssembly"
    COMMAND_EXPAND_LISTS VERBATIM)
  set(objects ${objects} ${unit}.o PARENT_SCOPE)
endfunction()

wasm_folder(runtime/i18n -Oz)
wasm_folder(runtime/game -Os interrupt stack)
wasm_folder(runtime/notation -Oz)
wasm_folder(runtime/search -O2 parallel quota)
wasm_folder(runtime/draw -Oz canvas svg text_board typeset)
wasm_folder(runtime/session -Oz commands file_commands keeper overview record_opener rule_commands unsaved)
wasm_folder(runtime/page -Oz document gallery html sheet)
wasm_folder(compiler/base -Oz diagnostics render)
wasm_folder(compiler/model -Oz print term_text verify)
wasm_folder(compiler/interpret -Oz)
wasm_folder(compiler/explain -Oz)
wasm_folder(compiler/bundle/wasm -Oz)

# What a game's object file may import.
set(exports malloc free memcpy memmove memset __stack_pointer __ashlti3 __lshrti3 __ashrti3 __multi3)
list(TRANSFORM exports PREPEND -Wl,--export=)
add_custom_command(
  OUTPUT ${folder}/runtime.wasm
  COMMAND ${WASM_COMPILER} ${machine} -mexec-model=reactor ${objects} ${exports} -o ${folder}/runtime.wasm
          -Wl,--strip-all,--export-table,--growable-table,--global-base=${tables},-z,stack-size=${stack}
  DEPENDS ${objects}
  VERBATIM)

set(web ${PROJECT_SOURCE_DIR}/runtime/page/web)
file(GLOB scripts CONFIGURE_DEPENDS ${web}/*.ts ${web}/*.css)
set(bundles main.js worker.js gallery.js sheet.js page.css gallery.css)
list(TRANSFORM bundles PREPEND ${folder}/)
add_custom_command(
  OUTPUT ${bundles}
  COMMAND ${ESBUILD} main.ts worker.ts gallery.ts sheet.ts page.css gallery.css --bundle --minify --target=es2022
          --charset=utf8 --log-level=warning --outdir=${folder}
  WORKING_DIRECTORY ${web}
  DEPENDS ${scripts}
  VERBATIM)

add_custom_target(gamec_web ALL DEPENDS ${folder}/runtime.wasm ${bundles})
