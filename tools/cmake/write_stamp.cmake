# Run as a script: writes OUTPUT, which defines kCompilerStamp as a hash of the text SETTINGS and
# the files in SOURCES.
set(digests "${SETTINGS}")
foreach(source IN LISTS SOURCES)
  file(SHA256 "${source}" digest)
  string(APPEND digests "${digest}")
endforeach()
string(SHA256 stamp "${digests}")
string(SUBSTRING "${stamp}" 0 16 stamp)
file(WRITE "${OUTPUT}"
  "#include \"frontend/compiler_stamp.h\"\nconst uint64_t jird::kCompilerStamp = 0x${stamp};\n")
