# Compiles each shader in shaders/, then optimizes them all in one process.
cmake_minimum_required(VERSION 3.20)
project(shaders LANGUAGES NONE)

find_program(GLSLANG NAMES glslang glslangValidator REQUIRED)
find_program(SPIRVANA spirvana REQUIRED)

file(GLOB sources CONFIGURE_DEPENDS shaders/*.vert shaders/*.frag shaders/*.comp)

foreach(source IN LISTS sources)
  cmake_path(GET source FILENAME name)
  add_custom_command(
    OUTPUT compiled/${name}.spv
    COMMAND ${GLSLANG} -V --quiet ${source} -o compiled/${name}.spv
    DEPENDS ${source}
    COMMENT "Compiling ${name}"
    VERBATIM)
  list(APPEND compiled compiled/${name}.spv)
  list(APPEND optimized optimized/${name}.spv)
endforeach()

# With the cache, an edit to one shader optimizes only that one again.
file(MAKE_DIRECTORY ${CMAKE_CURRENT_BINARY_DIR}/compiled)
add_custom_command(
  OUTPUT ${optimized}
  COMMAND ${SPIRVANA} -O ${compiled} --out-dir optimized --cache spirvana-cache
  DEPENDS ${compiled}
  COMMENT "Optimizing shaders"
  VERBATIM)

add_custom_target(shaders ALL DEPENDS ${optimized})
