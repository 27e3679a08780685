# `make install`, `make uninstall` and `make package`. An install has the build's layout.
set(CMAKE_INSTALL_MESSAGE NEVER)
install(CODE [[
  set(place "$ENV{DESTDIR}${CMAKE_INSTALL_PREFIX}")
  if(IS_SYMLINK "${place}/lib/jird/stdlib" OR EXISTS "${place}/lib/jird/CMakeLists.txt")
    message(FATAL_ERROR "${place}/lib/jird is a build or a checkout; configure another prefix")
  endif()
  # The sources of an earlier version must not mix with these.
  file(REMOVE_RECURSE "${place}/lib/jird")
]])

install(TARGETS stage1 RUNTIME DESTINATION bin)
list(TRANSFORM other_names PREPEND "${PROJECT_BINARY_DIR}/bin/" OUTPUT_VARIABLE links)
install(FILES ${links} DESTINATION bin)

# The library is a link to the checkout, and the objects are a cache for building it.
install(DIRECTORY "${support_dir}" DESTINATION lib REGEX "/lib/jird/(stdlib|objects)$" EXCLUDE)
install(DIRECTORY stdlib DESTINATION lib/jird)

install(DIRECTORY "${PROJECT_BINARY_DIR}/share" DESTINATION .)
install(DIRECTORY docs examples DESTINATION share/doc/jird)
file(GLOB top_pages CONFIGURE_DEPENDS *.md)
install(FILES ${top_pages} tools/package/copyright DESTINATION share/doc/jird)

install(CODE [[
  set(jird "$<TARGET_FILE:stage1>")
  execute_process(COMMAND "${jird}" bootstrap times "${place}/lib/jird" COMMAND_ERROR_IS_FATAL ANY)
  execute_process(COMMAND "${jird}" doc --markdown "${place}/share/doc/jird/reference"
    COMMAND_ERROR_IS_FATAL ANY)
  message(STATUS "Installed jird in ${place}")
]])

# What the scripts of tools/package need to know.
string(REGEX MATCH "^[0-9]+" clang_version "${CMAKE_CXX_COMPILER_VERSION}")
file(TIMESTAMP "${PROJECT_SOURCE_DIR}/CMakeLists.txt" source_time %s UTC)
file(GENERATE OUTPUT "${generated_dir}/settings" CONTENT "prefix=${CMAKE_INSTALL_PREFIX}
version=${PROJECT_VERSION}
clang=${clang_version}
time=${source_time}
")
