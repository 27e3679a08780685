# What jird needs from the system, and the Debian 12 packages that provide it.
# Sourced by configure and build.sh.

oldest_clang=19

# Prints the package of everything that these jobs need and the system lacks, one a line.
missing_packages() {
  for job; do
    case $job in
      build)
        clang=$(chosen_clang)
        if [ -z "$clang" ]; then
          printf '%s\n' "clang-$oldest_clang" "lld-$oldest_clang"
        else
          need_program "$("$clang" -print-prog-name=ld.lld)" "lld-$(clang_version "$clang")"
        fi
        need_program make make
        need_program cmake cmake
        need_file include/boost/process/filesystem.hpp libboost1.81-dev
        need_file include/CLI/CLI.hpp libcli11-dev
        need_file include/fast_float/fast_float.h libfast-float-dev
        need_file include/fmt/format.h libfmt-dev
        need_file include/gmpxx.h libgmp-dev
        need_file include/xxhash.h libxxhash-dev
        need_file include/zstd.h libzstd-dev
        need_file include/histedit.h libedit-dev
        need_file include/openssl/ssl.h libssl-dev
        need_file include/zlib.h zlib1g-dev
        need_file include/sqlite3.h libsqlite3-dev
        need_file share/unicode/UnicodeData.txt unicode-data
        ;;
      scripts)
        need_program python3 python3
        need_file bin/time time
        need_program openssl openssl
        need_program curl curl
        ;;
      test)
        need_file include/gtest/gtest.h libgtest-dev
        need_file include/gmock/gmock.h libgmock-dev
        ;;
      bench)
        need_program chezscheme chezscheme
        need_program wrk wrk
        ;;
      lint)
        need_program clang-format-19 clang-format-19
        need_program clang-tidy-22 clang-tidy-22
        need_file bin/mypy mypy
        ;;
    esac
  done
}

need_program() {
  command -v "$1" >/dev/null || echo "$2"
}

need_file() {
  [ -e "/usr/$1" ] || [ -e "/usr/local/$1" ] || echo "$2"
}

clang_version() {
  "$1" -dumpversion | cut -d. -f1
}

# Prints the path of the oldest clang++ on PATH that is new enough, if there is one. So installing a
# later one, as the linter's package does, leaves the build with the version that is tested most.
chosen_clang() (
  best=
  best_version=
  IFS=:
  for folder in $PATH; do
    for candidate in "$folder"/clang++-[0-9]* "$folder/clang++"; do
      [ -x "$candidate" ] || continue
      version=$(clang_version "$candidate")
      [ "${version:-0}" -ge "$oldest_clang" ] || continue
      if [ -z "$best" ] || [ "$version" -lt "$best_version" ]; then
        best=$candidate
        best_version=$version
      fi
    done
  done
  printf '%s' "$best"
)

report_missing() {
  echo "jird needs packages that are not installed: $*"
  echo "On Debian 12, this installs them:"
  echo "  sudo apt-get update && sudo apt-get install --no-install-recommends $*"
} >&2

# Installs what these jobs lack. If it cannot, it says what is missing and fails.
install_missing() {
  # The unquoted expansion splits the list into words.
  set -- $(missing_packages "$@")
  [ $# -gt 0 ] || return 0
  sudo=sudo
  [ "$(id -u)" -ne 0 ] || sudo=
  if command -v apt-get >/dev/null && command -v ${sudo:-apt-get} >/dev/null; then
    echo "Installing missing packages with ${sudo:+sudo }apt-get: $*" >&2
    $sudo sh -c 'apt-get -q update
      DEBIAN_FRONTEND=noninteractive apt-get -qy install --no-install-recommends "$@"' sh "$@" \
      </dev/null >&2 && return 0
  fi
  report_missing "$@"
  return 1
}
