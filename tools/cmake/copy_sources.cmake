# Run as a script in the checkout: copies the sources, and the files in GENERATED, to DESTINATION.
foreach(folder runtime frontend middle backend)
  file(REMOVE_RECURSE "${DESTINATION}/${folder}")
  file(COPY ${folder} DESTINATION "${DESTINATION}" FILES_MATCHING REGEX "\\.(h|cpp|def|list)$"
    PATTERN generator EXCLUDE)
endforeach()
file(COPY ${GENERATED} DESTINATION "${DESTINATION}/generated")
