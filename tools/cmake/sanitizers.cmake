# `./configure --sanitize`: ASan and UBSan in jird, and in all that it compiles for this machine.
option(JIRD_SANITIZE "Build with ASan and UBSan" OFF)

if(JIRD_SANITIZE)
  set(sanitizer_flags -fsanitize=address,undefined -fno-sanitize-recover=all
    # The runtime's classes have no type information.
    -fno-sanitize=vptr
    # ASan's frames need a register that `preserve_none` takes for an argument.
    -DJIRD_DEFAULT_CONVENTION)
  add_compile_options(${sanitizer_flags} -O1 -gline-tables-only -fno-omit-frame-pointer)
  add_compile_definitions(_GLIBCXX_ASSERTIONS)
  add_link_options(${sanitizer_flags})
  # Tells libFuzzer which branches an input has taken.
  set(coverage_flags -fsanitize=fuzzer-no-link)
else()
  # The shared ones slow every start, but only there can ASan intercept a `throw`.
  set(static_library_flags -static-libstdc++ -static-libgcc)
endif()
