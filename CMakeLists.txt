cmake_minimum_required(VERSION 3.20)
project(jird VERSION 0.1.0 LANGUAGES CXX)

# The same clang compiles the runtime and, later, the generated C: they share a calling convention.
if(NOT CMAKE_CXX_COMPILER_ID STREQUAL "Clang")
  message(FATAL_ERROR "jird is built with clang. Run ./configure, which finds it.")
endif()

set(CMAKE_CXX_STANDARD 20)
set(CMAKE_CXX_STANDARD_REQUIRED ON)
set(CMAKE_CXX_SCAN_FOR_MODULES OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
set(CMAKE_OPTIMIZE_DEPENDENCIES ON)  # the static libraries compile side by side
set_property(GLOBAL PROPERTY TARGET_MESSAGES OFF)

if(CMAKE_CXX_COMPILER_VERSION VERSION_LESS 19)
  set(omitted_fields -Wno-missing-field-initializers)
else()
  set(omitted_fields -Wno-missing-designated-field-initializers)
endif()
add_compile_options(-O2 -fno-pie -ffunction-sections -fdata-sections
  "-fmacro-prefix-map=${PROJECT_SOURCE_DIR}/=" -Wall -Wextra -Wno-unused-parameter ${omitted_fields})
# The warnings of another clang than the one that is tested most must not stop a user's build.
if(CMAKE_CXX_COMPILER_VERSION MATCHES "^19\\.")
  add_compile_options(-Werror)
endif()
add_link_options(-no-pie -fuse-ld=lld -Wl,--gc-sections -Wl,--as-needed)
include_directories("${PROJECT_SOURCE_DIR}")
include(tools/cmake/sanitizers.cmake)

# The build folder has the layout of an install: bin/jird finds ../lib/jird.
set(support_dir "${PROJECT_BINARY_DIR}/lib/jird")
set(generated_dir "${PROJECT_BINARY_DIR}/generated")
file(MAKE_DIRECTORY "${support_dir}" "${generated_dir}")

include(tools/cmake/libraries.cmake)

# Compiles up to a dozen files of a folder as one, which halves the time. So no two files of a
# folder may have a private name in common.
function(join_sources target)
  get_target_property(sources ${target} SOURCES)
  foreach(source IN LISTS sources)
    get_filename_component(folder "${source}" DIRECTORY)
    string(MAKE_C_IDENTIFIER "${folder}" folder)
    math(EXPR files_of_${folder} "0${files_of_${folder}} + 1")
    math(EXPR batch "${files_of_${folder}} / 12")
    set_property(SOURCE "${source}" PROPERTY UNITY_GROUP "${folder}_${batch}")
  endforeach()
  set_target_properties(${target} PROPERTIES UNITY_BUILD ON UNITY_BUILD_MODE GROUP)
endfunction()

# Makes the library jird_<folder> of the sources under a folder, less those that match EXCEPT.
function(add_layer folder)
  cmake_parse_arguments(PARSE_ARGV 1 layer "" "EXCEPT" "USES")
  file(GLOB_RECURSE sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" "${folder}/*.cpp")
  if(layer_EXCEPT)
    list(FILTER sources EXCLUDE REGEX "${layer_EXCEPT}")
  endif()
  if(sources)
    add_library(jird_${folder} STATIC ${sources})
    target_link_libraries(jird_${folder} PUBLIC ${layer_USES})
  else()
    add_library(jird_${folder} INTERFACE)
    target_link_libraries(jird_${folder} INTERFACE ${layer_USES})
  endif()
endfunction()

add_executable(make_unicode_tables runtime/text/generator/make_unicode_tables.cpp)
add_custom_command(
  OUTPUT "${generated_dir}/unicode_tables.inc"
  COMMAND make_unicode_tables "${UNICODE_DIR}" "${generated_dir}/unicode_tables.inc"
  DEPENDS make_unicode_tables "${UNICODE_DIR}/UnicodeData.txt"
  VERBATIM)

add_layer(runtime EXCEPT "/generator/|/external/|/(prim_table|${unused_limbs})\\.cpp$"
  USES ${runtime_libraries})
target_sources(jird_runtime PRIVATE "${generated_dir}/unicode_tables.inc")
target_compile_definitions(jird_runtime PRIVATE ${left_out})
target_include_directories(jird_runtime PRIVATE "${generated_dir}")
target_compile_options(jird_runtime PRIVATE
  -fno-exceptions -fno-rtti -ffp-contract=off -fno-unwind-tables -fno-asynchronous-unwind-tables)
set_property(SOURCE runtime/io/escapes.cpp runtime/io/lexer.cpp runtime/io/reader.cpp
  runtime/numbers/parse.cpp runtime/numbers/syntax.cpp PROPERTY COMPILE_OPTIONS ${coverage_flags})

include(runtime/external/externals.cmake)

# Only the compiler reads the table of primitives, so it stays out of the runtime's archive.
add_library(jird_prim_table STATIC runtime/prim_table.cpp)
target_link_libraries(jird_prim_table PUBLIC jird_runtime)

add_layer(frontend USES jird_prim_table Threads::Threads ${evaluator_libraries})
target_compile_options(jird_frontend PRIVATE ${coverage_flags})
file(GLOB_RECURSE stamped_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  runtime/* frontend/* middle/* backend/*)
add_custom_command(
  OUTPUT "${generated_dir}/compiler_stamp.cpp"
  COMMAND "${CMAKE_COMMAND}" "-DSOURCES=${stamped_sources}"
    "-DSETTINGS=${left_out}${sanitizer_flags}" "-DOUTPUT=${generated_dir}/compiler_stamp.cpp"
    -P tools/cmake/write_stamp.cmake
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS ${stamped_sources} tools/cmake/write_stamp.cmake
  COMMENT "Stamping the compiler"
  VERBATIM)
target_sources(jird_frontend PRIVATE "${generated_dir}/compiler_stamp.cpp")
set_property(SOURCE "${generated_dir}/compiler_stamp.cpp" PROPERTY SKIP_UNITY_BUILD_INCLUSION ON)
add_layer(middle USES jird_frontend)
# The passes index many side tables, and a wrong index must not become a wrong program.
target_compile_definitions(jird_middle PUBLIC _GLIBCXX_ASSERTIONS)
add_layer(backend USES jird_middle)
add_layer(driver EXCEPT "/(main|${unused_editor})\\.cpp$"
  USES jird_backend CLI11::CLI11 ${edit_libraries})
list(JOIN sanitizer_flags " " sanitizer_text)
set_property(SOURCE backend/target.cpp PROPERTY COMPILE_DEFINITIONS
  "JIRD_DEFAULT_CLANG=\"${CMAKE_CXX_COMPILER}\"" "JIRD_SANITIZER_FLAGS=\"${sanitizer_text}\"")
# CLI11 takes long to optimize, and runs for microseconds.
set_source_files_properties(driver/cli/options.cpp PROPERTIES
  COMPILE_OPTIONS -O0 SKIP_PRECOMPILE_HEADERS ON)

# Reading these takes about half the time of a source file.
set(common_headers <algorithm> <array> <filesystem> <functional> <map> <memory> <optional> <set>
  <span> <string> <unordered_map> <unordered_set> <variant> <vector> <fmt/core.h>)
foreach(layer frontend middle backend driver)
  target_precompile_headers(jird_${layer} PRIVATE ${common_headers})
  join_sources(jird_${layer})
endforeach()

# Executables link the runtime, and the other archives if they evaluate.
set(linked_archives jird_runtime jird_prim_table jird_frontend jird_middle jird_backend)
set_target_properties(${linked_archives} PROPERTIES ARCHIVE_OUTPUT_DIRECTORY "${support_dir}")

# The headers are copied, so that they always match the archive beside them.
file(GLOB abi_headers CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" runtime/abi/*.h)
foreach(header IN LISTS abi_headers)
  set(staged "${support_dir}/include/${header}")
  add_custom_command(
    OUTPUT "${staged}"
    COMMAND "${CMAKE_COMMAND}" -E copy "${PROJECT_SOURCE_DIR}/${header}" "${staged}"
    DEPENDS "${header}"
    COMMENT "Copying ${header}"
    VERBATIM)
  list(APPEND staged_headers "${staged}")
endforeach()
add_custom_target(abi_headers DEPENDS ${staged_headers})
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/stdlib" "${support_dir}/stdlib" SYMBOLIC)

include(tools/cmake/sources.cmake)

add_library(jird_main OBJECT driver/main.cpp)
set_property(SOURCE driver/main.cpp runtime/version.cpp
  APPEND PROPERTY COMPILE_DEFINITIONS "JIRD_VERSION=\"${PROJECT_VERSION}\"")
target_link_libraries(jird_main PUBLIC jird_driver)

# Makes the command FOLDER/jird. The library's shared objects call into it.
function(add_stage target folder)
  add_executable(${target} ${ARGN})
  target_link_libraries(${target} PRIVATE jird_main ${allocator})
  target_link_options(${target} PRIVATE ${static_library_flags}
    "LINKER:--export-dynamic-symbol-list=${exports_list}" "LINKER:--undefined-glob=jird_*")
  set_target_properties(${target} PROPERTIES
    LINK_DEPENDS "${exports_list}"
    OUTPUT_NAME jird RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/${folder}")
  add_dependencies(${target} abi_headers externals staged_sources)
endfunction()

set(other_names gerbil gxc gxi gxpkg gxtest)
file(MAKE_DIRECTORY "${PROJECT_BINARY_DIR}/bin")
foreach(name IN LISTS other_names)
  file(CREATE_LINK jird "${PROJECT_BINARY_DIR}/bin/${name}" SYMBOLIC)
endforeach()

add_stage(stage0 stage0)

file(GLOB_RECURSE library_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}" stdlib/*)
set(prelude_sources ${library_sources})
list(FILTER prelude_sources INCLUDE REGEX "^stdlib/(jird|scheme|gerbil)/")
add_custom_command(
  OUTPUT "${support_dir}/prelude.o"
  COMMAND stage0 bootstrap prelude
  DEPENDS stage0 ${prelude_sources}
  COMMENT "Building the prelude"
  VERBATIM)
add_stage(stage1 bin "${support_dir}/prelude.o")

add_custom_command(
  OUTPUT "${generated_dir}/stdlib.done"
  COMMAND stage1 bootstrap library
  COMMAND "${CMAKE_COMMAND}" -E touch "${generated_dir}/stdlib.done"
  DEPENDS stage1 ${library_sources}
  COMMENT "Building the rest of the library"
  VERBATIM)
add_custom_target(stdlib ALL DEPENDS "${generated_dir}/stdlib.done")

add_custom_command(
  OUTPUT "${PROJECT_BINARY_DIR}/share/man/man1/jird.1"
  COMMAND stage0 bootstrap manuals "${PROJECT_BINARY_DIR}/share"
  DEPENDS stage0
  COMMENT "Writing the man pages and the completions"
  VERBATIM)
add_custom_target(manuals DEPENDS "${PROJECT_BINARY_DIR}/share/man/man1/jird.1")
add_dependencies(stdlib manuals)

include(tools/cmake/install.cmake)

# GoogleTest is linked by name, so that configuring does not need it.
file(GLOB_RECURSE unit_sources CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}"
  testsuite/unit/*_test.cpp)
add_executable(unit_tests EXCLUDE_FROM_ALL ${unit_sources})
target_compile_options(unit_tests PRIVATE -O0)
target_compile_definitions(unit_tests PRIVATE "JIRD_CHECKOUT=\"${PROJECT_SOURCE_DIR}\"")
join_sources(unit_tests)
target_precompile_headers(unit_tests PRIVATE ${common_headers} <gmock/gmock.h>)
target_link_libraries(unit_tests PRIVATE jird_driver gmock gtest_main gtest)

include(testsuite/fuzz/fuzzer.cmake)
