# shellcheck shell=sh
# What jird needs from the system, and the Debian 12 packages that provide it.
# Sourced by configure and build.sh.

oldest_clang=14
# The first that has the calling convention which jird's speed is measured with.
best_clang=19
# The libraries of configure's --without- options.
left_out=

is_wanted() {
  case " $left_out " in
    *" $1 "*) return 1 ;;
  esac
}

# Prints the package of everything that these jobs need and the system lacks, one a line.
missing_packages() {
  for job; do
    case $job in
      build)
        clang=$(chosen_clang)
        if [ -z "$clang" ]; then
          printf '%s\n' "clang-$best_clang" "lld-$best_clang"
        else
          need_program "$("$clang" -print-prog-name=ld.lld)" "lld-$(clang_version "$clang")"
        fi
        need_program make make
        need_program cmake cmake
        need_file include/boost/unordered/unordered_flat_map.hpp libboost1.81-dev
        need_file include/CLI/CLI.hpp libcli11-dev
        need_file include/fast_float/fast_float.h libfast-float-dev
        need_file include/fmt/format.h libfmt-dev
        ! is_wanted gmp || need_file include/gmp.h libgmp-dev
        need_file include/xxhash.h libxxhash-dev
        need_file include/zstd.h libzstd-dev
        ! is_wanted libedit || need_file include/histedit.h libedit-dev
        ! is_wanted openssl || need_file include/openssl/ssl.h libssl-dev
        need_file include/zlib.h zlib1g-dev
        ! is_wanted sqlite || need_file include/sqlite3.h libsqlite3-dev
        need_file share/unicode/UnicodeData.txt unicode-data
        ;;
      sanitizers)
        need_sanitizers
        need_program "llvm-symbolizer-$version" "llvm-$version"
        ;;
      scripts)
        need_program python3 python3
        need_file bin/time time
        need_program openssl openssl
        need_program curl curl
        ;;
      test)
        need_sanitizers
        need_file include/gtest/gtest.h libgtest-dev
        need_file include/gmock/gmock.h libgmock-dev
        need_program chezscheme chezscheme
        need_program git git
        need_program file file
        need_program gdb gdb
        need_program shellcheck shellcheck
        need_program groff groff-base
        need_program ccache ccache
        need_program distccd distcc
        need_program dpkg-shlibdeps dpkg-dev
        ;;
      other-targets)
        need_program qemu-aarch64 qemu-user
        need_file aarch64-linux-gnu/lib/libc.so.6 libc6-arm64-cross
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

# The file may also be one folder down, as Debian's gmp.h and the Unicode data of the BSDs are.
need_file() (
  prefixes=${CMAKE_PREFIX_PATH:+$CMAKE_PREFIX_PATH:}/usr:/usr/local:/usr/pkg
  IFS=:
  for prefix in $prefixes; do
    for file in "$prefix/$1" "$prefix/${1%/*}"/*/"${1##*/}"; do
      [ ! -e "$file" ] || return 0
    done
  done
  echo "$2"
)

# Their libraries, among which is libFuzzer. Sets `version` to that of the clang.
need_sanitizers() {
  clang=$(chosen_clang)
  version=$best_clang
  [ -z "$clang" ] || version=$(clang_version "$clang")
  [ -n "$clang" ] && [ -d "$("$clang" -print-resource-dir)/include/sanitizer" ] ||
    echo "libclang-rt-$version-dev"
}

# Prints 0 for another compiler.
clang_version() {
  major=$(echo __clang_major__ | "$1" -E -P -x c - 2>/dev/null) || major=
  major=${major##*[!0-9]}
  echo "${major:-0}"
}

# Prints the path of CXX, if that is a clang that will do.
clang_in_cxx() {
  if [ -n "${CXX:-}" ] && [ "$(clang_version "$CXX")" -ge "$oldest_clang" ]; then
    command -v "$CXX"
  fi
}

# Prints the path of CXX, or else of the clang++ on PATH that is nearest to the best version, and a
# later rather than an earlier. So installing a later one, as the linter's package does, leaves the
# build with the version that is tested most.
chosen_clang() (
  best=$(clang_in_cxx)
  best_rank=
  folders=$PATH
  [ -z "$best" ] || folders=
  IFS=:
  for folder in $folders; do
    for candidate in "$folder"/clang++-[0-9]* "$folder"/clang++[0-9]* "$folder/clang++"; do
      [ -x "$candidate" ] || continue
      version=$(clang_version "$candidate")
      [ "$version" -ge "${least_clang:-$oldest_clang}" ] || continue
      rank=$((version >= best_clang ? version : 1000 - version))
      if [ -z "$best" ] || [ "$rank" -lt "$best_rank" ]; then
        best=$candidate
        best_rank=$rank
      fi
    done
  done
  printf '%s' "$best"
)

# Takes the packages one a line.
report_missing() {
  # shellcheck disable=SC2086
  set -- $1
  echo "jird needs packages that are not installed: $*"
  echo "On Debian 12, this installs them:"
  echo "  sudo apt-get update && sudo apt-get install --no-install-recommends $*"
} >&2

install_packages() {
  # shellcheck disable=SC2086
  set -- $1
  sudo=sudo
  [ "$(id -u)" -ne 0 ] || sudo=
  command -v apt-get >/dev/null && command -v "${sudo:-apt-get}" >/dev/null || return 1
  echo "Installing missing packages with ${sudo:+sudo }apt-get: $*" >&2
  $sudo sh -c 'apt-get -q update
    DEBIAN_FRONTEND=noninteractive apt-get -qy install --no-install-recommends "$@"' sh "$@" \
    </dev/null >&2
}

# Installs what these jobs lack, jemalloc, and the best clang unless CXX names another. If it cannot,
# it does without the last two; for anything else it says what is missing and fails.
install_missing() {
  missing=$(
    [ -n "$(clang_in_cxx)" ] || least_clang=$best_clang
    missing_packages "$@"
    need_file include/jemalloc/jemalloc.h libjemalloc-dev
  )
  if [ -z "$missing" ] || install_packages "$missing"; then return 0; fi
  missing=$(missing_packages "$@")
  [ -n "$missing" ] || return 0
  report_missing "$missing"
  return 1
}
