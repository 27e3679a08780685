# Builds NAME.cpp, which stands between jird and the given libraries, into lib/jird/external:
# an archive and a list of linker flags for executables, and a shared object for the evaluator.
function(add_external name)
  set(source "${CMAKE_CURRENT_LIST_DIR}/${name}.cpp")
  if(NOT source IN_LIST external_sources)
    return()
  endif()
  set(target "external_${name}")
  add_library(${target} OBJECT "${source}")
  target_compile_options(${target} PRIVATE -fPIC -ffunction-sections -fdata-sections)
  target_link_libraries(${target} PRIVATE Boost::headers)
  add_library(${target}_static STATIC $<TARGET_OBJECTS:${target}>)
  add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
  target_link_libraries(${target}_shared PRIVATE ${ARGN})
  set_target_properties(${target}_static ${target}_shared PROPERTIES
    OUTPUT_NAME "jird_${name}"
    LINK_OPTIONS "-fuse-ld=lld;-Wl,--gc-sections;-Wl,--as-needed"
    ARCHIVE_OUTPUT_DIRECTORY "${external_dir}"
    LIBRARY_OUTPUT_DIRECTORY "${external_dir}")
  list(TRANSFORM ARGN PREPEND -l)
  list(JOIN ARGN " " flags)
  file(GENERATE OUTPUT "${external_dir}/${name}.flags" CONTENT "${flags}\n")
  add_dependencies(externals ${target}_static ${target}_shared)
endfunction()

set(external_dir "${support_dir}/external")
file(GLOB external_sources CONFIGURE_DEPENDS "${CMAKE_CURRENT_LIST_DIR}/*.cpp")
set(exports_list "${external_dir}/exports.list")
configure_file("${CMAKE_CURRENT_LIST_DIR}/exports.list" "${exports_list}" COPYONLY)
add_custom_target(externals)
install(DIRECTORY "${external_dir}" DESTINATION lib/jird)

add_external(crypto crypto)
add_external(regex)
add_external(sqlite sqlite3)
add_external(tls ssl crypto)
add_external(zlib z)
