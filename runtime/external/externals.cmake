# Builds NAME.cpp, which stands between jird and the given libraries, into lib/jird/external:
# an archive and a list of linker flags for executables, and a shared object for the evaluator.
function(add_external name)
  set(source "${CMAKE_CURRENT_LIST_DIR}/${name}.cpp")
  set(libraries "")
  foreach(library IN LISTS ARGN)
    find_library(${library}_LIBRARY ${library} REQUIRED)
    list(APPEND libraries "${${library}_LIBRARY}")
  endforeach()
  set(target "external_${name}")
  add_library(${target} OBJECT "${source}")
  target_compile_options(${target} PRIVATE -fPIC)
  target_link_libraries(${target} PRIVATE Boost::headers)
  add_library(${target}_static STATIC $<TARGET_OBJECTS:${target}>)
  add_library(${target}_shared SHARED $<TARGET_OBJECTS:${target}>)
  target_link_libraries(${target}_shared PRIVATE ${libraries})
  set_target_properties(${target}_static ${target}_shared PROPERTIES
    OUTPUT_NAME "jird_${name}"
    LINK_OPTIONS "-fuse-ld=lld;-Wl,--gc-sections;-Wl,--as-needed"
    ARCHIVE_OUTPUT_DIRECTORY "${external_dir}"
    LIBRARY_OUTPUT_DIRECTORY "${external_dir}")
  flags_for_libraries(flags ${libraries})
  file(GENERATE OUTPUT "${external_dir}/${name}.flags" CONTENT "${flags}")
  add_dependencies(externals ${target}_static ${target}_shared)
endfunction()

# An earlier configuration may have built them.
function(leave_out_externals)
  foreach(name IN LISTS ARGN)
    file(REMOVE "${external_dir}/${name}.flags" "${external_dir}/libjird_${name}.a"
      "${external_dir}/libjird_${name}.so")
  endforeach()
endfunction()

set(external_dir "${support_dir}/external")
set(exports_list "${external_dir}/exports.list")
configure_file("${CMAKE_CURRENT_LIST_DIR}/exports.list" "${exports_list}" COPYONLY)
add_custom_target(externals)

add_external(regex)
use_header(zlib.h)
add_external(zlib z)
if(JIRD_WITH_OPENSSL)
  use_header(openssl/ssl.h)
  add_external(crypto crypto)
  add_external(tls ssl crypto)
else()
  leave_out_externals(crypto tls)
endif()
if(JIRD_WITH_SQLITE)
  use_header(sqlite3.h)
  add_external(sqlite sqlite3)
else()
  leave_out_externals(sqlite)
endif()
