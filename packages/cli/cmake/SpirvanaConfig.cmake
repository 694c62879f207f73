# find_package(Spirvana) gives spirvana_add_shaders(), and SPIRVANA_COMMAND for commands of your own.
cmake_policy(PUSH)
cmake_policy(VERSION 3.21...3.31)

option(SPIRVANA_LAUNCHER "Run Spirvana through its launcher, if a C compiler can build that" ON)
find_program(SPIRVANA_NODE node REQUIRED)

# The results are cached, so that the function may be called from any directory.
function(_spirvana_find_command)
  cmake_path(GET CMAKE_CURRENT_FUNCTION_LIST_DIR PARENT_PATH root)
  set(command "${SPIRVANA_NODE}" "${root}/bin/spirvana.cjs")
  if(SPIRVANA_LAUNCHER)
    set(folder "${CMAKE_BINARY_DIR}/spirvana-launcher")
    # In a cross build, CC makes programs for another machine.
    if(CMAKE_CROSSCOMPILING)
      set(environment --unset=CC)
    endif()
    execute_process(
      COMMAND "${CMAKE_COMMAND}" -E env ${environment} ${command} launcher "${folder}"
      RESULT_VARIABLE status ERROR_VARIABLE reason ERROR_STRIP_TRAILING_WHITESPACE)
    if(status EQUAL 0)
      set(command "${folder}/spirvana")
    else()
      message(STATUS "Each shader will start Node: ${reason}")
    endif()
  endif()
  set(SPIRVANA_COMMAND "${command}" CACHE INTERNAL "")
  set(SPIRVANA_BUNDLE "${root}/dist/spirvana.cjs" CACHE INTERNAL "")
endfunction()

_spirvana_find_command()

# spirvana_add_shaders(TARGET SOURCES file... [FLAGS flag...] [COMPILE_FLAGS flag...] [OUTPUT_DIRECTORY folder])
function(spirvana_add_shaders target)
  cmake_parse_arguments(PARSE_ARGV 1 arg "" "OUTPUT_DIRECTORY" "SOURCES;FLAGS;COMPILE_FLAGS")
  if(arg_UNPARSED_ARGUMENTS OR NOT arg_SOURCES)
    message(FATAL_ERROR "spirvana_add_shaders takes a target, SOURCES, FLAGS, COMPILE_FLAGS and OUTPUT_DIRECTORY")
  endif()
  if(NOT arg_FLAGS)
    set(arg_FLAGS -O)
  endif()
  if(NOT arg_OUTPUT_DIRECTORY)
    set(arg_OUTPUT_DIRECTORY "${target}")
  endif()
  cmake_path(ABSOLUTE_PATH arg_OUTPUT_DIRECTORY BASE_DIRECTORY "${CMAKE_CURRENT_BINARY_DIR}" NORMALIZE)

  set(outputs "")
  foreach(source IN LISTS arg_SOURCES)
    cmake_path(ABSOLUTE_PATH source NORMALIZE)
    _spirvana_name_of("${source}" name)
    set(output "${arg_OUTPUT_DIRECTORY}/${name}")
    if(output IN_LIST outputs OR output STREQUAL source)
      message(FATAL_ERROR "${source} would be written over ${output}")
    endif()
    if(NOT source MATCHES "\\.(spv|spvasm)$")
      set(compiled "${CMAKE_CURRENT_BINARY_DIR}/${target}.compiled/${name}")
      _spirvana_compile("${source}" "${compiled}" ${arg_COMPILE_FLAGS})
      set(source "${compiled}")
    endif()
    cmake_path(GET output PARENT_PATH folder)
    file(MAKE_DIRECTORY "${folder}")
    # Ninja notices an output that was left alone, and spares what depends on it. Make would run the command for ever.
    if(CMAKE_GENERATOR MATCHES "Ninja")
      set(keep --keep-unchanged)
    endif()
    add_custom_command(
      OUTPUT "${output}"
      COMMAND ${SPIRVANA_COMMAND} ${arg_FLAGS} ${keep} "${source}" -o "${output}"
      DEPENDS "${source}" "${SPIRVANA_BUNDLE}"
      COMMENT "Optimizing ${name}"
      VERBATIM)
    list(APPEND outputs "${output}")
  endforeach()
  add_custom_target(${target} ALL DEPENDS ${outputs})
  set(${target}_OUTPUTS "${outputs}" PARENT_SCOPE)
endfunction()

# A source's path in the current binary or source directory, or else its own name, ending in .spv.
function(_spirvana_name_of source result)
  cmake_path(GET source FILENAME name)
  foreach(base "${CMAKE_CURRENT_SOURCE_DIR}" "${CMAKE_CURRENT_BINARY_DIR}")
    cmake_path(IS_PREFIX base "${source}" is_inside)
    if(is_inside)
      cmake_path(RELATIVE_PATH source BASE_DIRECTORY "${base}" OUTPUT_VARIABLE name)
    endif()
  endforeach()
  string(REGEX REPLACE "\\.(spv|spvasm)$" "" name "${name}")
  set(${result} "${name}.spv" PARENT_SCOPE)
endfunction()

# Compiles GLSL with the compiler's own optimizer turned off, and learns from it what the source includes.
function(_spirvana_compile source output)
  find_program(SPIRVANA_COMPILER NAMES glslang glslangValidator glslc HINTS "$ENV{VULKAN_SDK}/bin" REQUIRED)
  if(SPIRVANA_COMPILER MATCHES "glslc(\\.exe)?$")
    set(flags -O0 -MD -MF "${output}.d")
  else()
    set(flags -V -Od --quiet --depfile "${output}.d")
  endif()
  cmake_path(GET output PARENT_PATH folder)
  cmake_path(GET source FILENAME name)
  file(MAKE_DIRECTORY "${folder}")
  add_custom_command(
    OUTPUT "${output}"
    COMMAND "${SPIRVANA_COMPILER}" ${flags} ${ARGN} "${source}" -o "${output}"
    DEPENDS "${source}"
    DEPFILE "${output}.d"
    COMMENT "Compiling ${name}"
    VERBATIM)
endfunction()

cmake_policy(POP)
