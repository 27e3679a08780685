#!/bin/sh
# Unpacks Debian's packages for another processor into a folder, for `jird build --sysroot`.
# It needs no root, and leaves this machine's packages as they are.
set -eu

if [ $# -lt 2 ]; then
  echo "Usage: $0 ARCHITECTURE FOLDER [PACKAGE...]" >&2
  echo "By default it takes the C and C++ libraries, GMP, OpenSSL, zlib and SQLite." >&2
  exit 1
fi
architecture=$1
mkdir -p "$2"
sysroot=$(CDPATH='' cd -- "$2" && pwd)
shift 2

state=$(mktemp -d)
trap 'rm -rf "$state"' EXIT
mkdir -p "$state/lists/partial" "$state/archives/partial"
: >"$state/status"

apt_for_target() {
  tool=$1
  shift
  "$tool" -o "APT::Architecture=$architecture" -o "APT::Architectures=$architecture" \
    -o "Dir::State=$state" -o "Dir::State::lists=$state/lists" -o "Dir::State::status=$state/status" \
    -o "Dir::Cache=$state" -o Debug::NoLocking=true -o APT::Sandbox::User="$(id -un)" "$@"
}

apt_for_target apt-get -qq update
if [ $# -eq 0 ]; then
  cxx=$(apt_for_target apt-cache depends g++ | sed -n 's/.*Depends: g++-\([0-9][0-9]*\)$/\1/p')
  set -- "libstdc++-$cxx-dev" libgmp-dev libssl-dev zlib1g-dev libsqlite3-dev
fi
apt_for_target apt-get -qq --download-only --no-install-recommends install "$@"
for package in "$state"/archives/*.deb; do dpkg-deb --extract "$package" "$sysroot"; done

# An absolute link would lead out of the folder.
find "$sysroot" -type l -lname '/*' | while IFS= read -r link; do
  ln -sfnr "$sysroot$(readlink "$link")" "$link"
done
# Later releases expect /lib to lead to /usr/lib.
[ -e "$sysroot/lib" ] || ln -s usr/lib "$sysroot/lib"
