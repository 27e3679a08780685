#!/bin/sh
# Installs what is missing, configures, builds, and does one job.
set -eu

root=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
# shellcheck source=tools/packages.sh
. "$root/tools/packages.sh"

build=${JIRD_BUILD_DIR:-$root/build}
if [ -f "$build/Makefile" ] && [ -f "$build/CMakeCache.txt" ]; then
  # What it was configured with is enough.
  CXX=$(sed -n 's/^CMAKE_CXX_COMPILER:[A-Z]*=//p' "$build/CMakeCache.txt")
  left_out=$(sed -n 's/^JIRD_WITH_\(.*\):BOOL=OFF$/\1/p' "$build/CMakeCache.txt" |
    tr 'A-Z\n' 'a-z ')
fi

usage() {
  cat <<'END'
Usage: ./build.sh [JOB]

  build                     build the compiler, build/bin/jird (the default)
  run FILE [ARG...]         compile and run a Scheme program
  test [--lint] [TEXT...]   run the tests, or those whose names contain a TEXT
  test --thorough [TEXT...] the same, with the tests that take too long for CI
  test [-v N] FILE.ss...    run Scheme suites, under testsuite/ or anywhere else
  test --sanitize [TEXT...] the tests under ASan and UBSan, in build/sanitized
  fuzz [TARGET...]          run libFuzzer in that build, for --seconds N (600) each
  lint [TEXT...]            run the format, lint and type checks
  bench [NAME...]           time the benchmarks beside Chez Scheme

Each job first installs the Debian packages that it lacks.
JIRD_BUILD_DIR names a build folder other than build/.
END
}

# Turns to a folder inside the build, with the same compiler and libraries, unless the build has the
# sanitizers itself.
use_sanitized_build() {
  install_missing build sanitizers
  if grep -qs '^JIRD_SANITIZE:BOOL=ON$' "$build/CMakeCache.txt"; then return 0; fi
  build=$build/sanitized
  set -- --sanitize "--build-dir=$build" "CXX=$(chosen_clang)"
  for library in $left_out; do set -- "$@" "--without-$library"; done
  [ -f "$build/Makefile" ] || "$root/configure" "$@"
} </dev/null >&2

# All of this goes to stderr, which leaves stdout to the job.
make_targets() {
  [ -f "$build/Makefile" ] || "$root/configure"
  cores=$(nproc 2>/dev/null || getconf NPROCESSORS_ONLN)
  MAKEFLAGS='' cmake --build "$build" --parallel "$cores" --target "$@"
} </dev/null >&2

# Whether the arguments are suites, which need no unit tests built.
only_suites() {
  for word; do
    case $word in
      *.ss | --sanitize | -v* | [0-9] | [0-9][0-9]) ;;
      *) return 1 ;;
    esac
  done
  case "$* " in
    *".ss "*) ;;
    *) return 1 ;;
  esac
}

job=${1:-build}
[ $# -eq 0 ] || shift
case $job in
  build)
    install_missing build
    make_targets stdlib
    ;;
  run)
    if [ $# -eq 0 ]; then
      echo "build.sh: run needs a FILE, such as examples/hello.scm" >&2
      exit 1
    fi
    install_missing build
    make_targets stdlib
    exec "$build/bin/jird" run "$@"
    ;;
  test)
    case " $* " in
      *" --sanitize "*) use_sanitized_build ;;
    esac
    if only_suites "$@"; then
      install_missing build scripts
      make_targets stdlib
    else
      case " $* " in
        *" --lint "*) install_missing build scripts test lint ;;
        *) install_missing build scripts test ;;
      esac
      make_targets stdlib unit_tests fuzzer
    fi
    exec python3 "$root/testsuite/run_tests.py" --build-dir "$build" "$@"
    ;;
  fuzz)
    install_missing scripts
    use_sanitized_build
    make_targets fuzzer
    exec python3 "$root/testsuite/run_fuzzers.py" --build-dir "$build" "$@"
    ;;
  lint)
    install_missing build scripts test lint
    make_targets stdlib
    exec python3 "$root/testsuite/run_tests.py" --build-dir "$build" --only-lint "$@"
    ;;
  bench)
    install_missing build scripts bench
    make_targets stdlib
    exec python3 "$root/testsuite/run_benchmarks.py" --jird "$build/bin/jird" "$@"
    ;;
  -h | --help | help)
    usage
    ;;
  *)
    echo "build.sh: there is no job named $job" >&2
    usage >&2
    exit 1
    ;;
esac
