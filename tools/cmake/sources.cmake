# Puts in lib/jird/src what the runtime and the evaluator of another target are built from.
set(staged_dir "${support_dir}/src")
file(CONFIGURE OUTPUT "${staged_dir}/generated/version.h"
  CONTENT "#define JIRD_VERSION \"${PROJECT_VERSION}\"\n")

file(COPY "${fast_float_fast_float_h_DIR}/fast_float" "${fmt_format_h_DIR}/fmt"
  "${xxhash_h_DIR}/xxhash.h" DESTINATION "${staged_dir}/vendor" NO_SOURCE_PERMISSIONS)
get_target_property(boost_dir Boost::headers INTERFACE_INCLUDE_DIRECTORIES)
set(boost_parts config config.hpp cregex.hpp multiprecision regex regex.hpp regex_fwd.hpp
  version.hpp)
list(TRANSFORM boost_parts PREPEND "${boost_dir}/boost/")
file(COPY ${boost_parts} DESTINATION "${staged_dir}/vendor/boost" NO_SOURCE_PERMISSIONS)

# The stamp is written again whenever a source changes, comes or goes.
set(generated_sources "${generated_dir}/compiler_stamp.cpp" "${generated_dir}/unicode_tables.inc")
add_custom_command(
  OUTPUT "${generated_dir}/sources.done"
  COMMAND "${CMAKE_COMMAND}" "-DGENERATED=${generated_sources}" "-DDESTINATION=${staged_dir}"
    -P tools/cmake/copy_sources.cmake
  COMMAND "${CMAKE_COMMAND}" -E touch "${generated_dir}/sources.done"
  WORKING_DIRECTORY "${PROJECT_SOURCE_DIR}"
  DEPENDS ${generated_sources} tools/cmake/copy_sources.cmake
  COMMENT "Copying the sources for other targets"
  VERBATIM)
add_custom_target(staged_sources DEPENDS "${generated_dir}/sources.done")
add_dependencies(staged_sources jird_runtime jird_frontend)
