gamec_folder(api EMBEDDED)
target_link_libraries(gamec_api PUBLIC gamec_game)
set_target_properties(gamec_api PROPERTIES UNITY_BUILD OFF) # so that its core links without a built game

# runtime.o is all that `gamec build` adds to a game's own code: the C functions, and the parts of the runtime
# and of the C++ library that they reach. A program in C, or on a machine with an older C++ library, can link it.
set(header ${CMAKE_CURRENT_SOURCE_DIR}/mygame.h)
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ${header})
file(READ ${header} declarations)
string(REGEX MATCHALL " mygame_[a-z_]+\\(" endings "${declarations}")
list(TRANSFORM endings REPLACE " mygame(.*)\\(" "\\1")
set_property(TARGET gamec_api PROPERTY FUNCTION_ENDINGS ${endings}) # "_new", "_free" and so on
list(TRANSFORM endings PREPEND "-Wl,-u,mygame" OUTPUT_VARIABLE roots)

execute_process(COMMAND ${CMAKE_CXX_COMPILER} -print-file-name=libstdc++.a OUTPUT_VARIABLE standard_library
                OUTPUT_STRIP_TRAILING_WHITESPACE)
if(NOT EXISTS "${standard_library}")
  message(WARNING "There is no libstdc++.a, so `gamec build --emit obj` and `--emit shared` will not work")
  add_custom_target(gamec_runtime)
  return()
endif()

# link_runtime(FILE COMPILER OBJCOPY STANDARD_LIBRARY INPUT...)
function(link_runtime file compiler objcopy standard_library)
  add_custom_command(
    OUTPUT ${file}
    COMMAND ${compiler} -r -nostdlib -Wl,--gc-sections,--force-group-allocation,--strip-debug ${roots} ${ARGN}
            ${standard_library} -o ${file}
    # GCC's "unique" symbols can be made local to a game only once they are weak.
    COMMAND ${objcopy} --wildcard --weaken-symbol=_Z* ${file}
    DEPENDS ${ARGN}
    VERBATIM)
  set(runtimes ${runtimes} ${file} PARENT_SCOPE)
endfunction()

set(folder ${PROJECT_BINARY_DIR}/lib/gamec)
configure_file(${header} ${folder}/mygame.h COPYONLY)
link_runtime(${folder}/runtime.o ${CMAKE_CXX_COMPILER} ${CMAKE_OBJCOPY} ${standard_library}
             $<TARGET_FILE:gamec_api> $<TARGET_FILE:gamec_game> $<TARGET_FILE:gamec_i18n>)

set(GAMEC_CROSS "" CACHE STRING "A g++ for the other family of CPUs, such as aarch64-linux-gnu-g++")
if(GAMEC_CROSS)
  function(ask_cross_compiler result question)
    execute_process(COMMAND ${GAMEC_CROSS} ${question} OUTPUT_VARIABLE answer OUTPUT_STRIP_TRAILING_WHITESPACE
                    COMMAND_ERROR_IS_FATAL ANY)
    set(${result} ${answer} PARENT_SCOPE)
  endfunction()
  ask_cross_compiler(triple -dumpmachine)
  ask_cross_compiler(cross_objcopy -print-prog-name=objcopy)
  ask_cross_compiler(cross_standard_library -print-file-name=libstdc++.a)
  string(REGEX REPLACE "-.*" "" machine ${triple})
  file(MAKE_DIRECTORY ${folder}/${machine})

  # One unit, since most of the time would go on reading the same headers again.
  file(GLOB sources CONFIGURE_DEPENDS ../i18n/*.cpp ../game/*.cpp *.cpp)
  list(TRANSFORM sources REPLACE ".+" "#include \"\\0\"\n")
  list(JOIN sources "" text)
  set(unit ${CMAKE_CURRENT_BINARY_DIR}/${machine})
  file(CONFIGURE OUTPUT ${unit}.cpp CONTENT "${text}")
  add_custom_command(
    OUTPUT ${unit}.o
    COMMAND ${CMAKE_CXX_COMPILER_LAUNCHER} ${GAMEC_CROSS} -std=c++20 -O2 -fPIC -fno-semantic-interposition
            -ffunction-sections -fdata-sections -Wno-psabi -I${PROJECT_SOURCE_DIR}/runtime -MD -MF ${unit}.d
            -c ${unit}.cpp -o ${unit}.o
    DEPENDS ${unit}.cpp
    DEPFILE ${unit}.d
    COMMENT "Building the runtime of built games for ${machine}"
    COMMAND_EXPAND_LISTS VERBATIM)
  link_runtime(${folder}/${machine}/runtime.o ${GAMEC_CROSS} ${cross_objcopy} ${cross_standard_library} ${unit}.o)
endif()

add_custom_target(gamec_runtime ALL DEPENDS ${runtimes})
