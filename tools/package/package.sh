#!/bin/sh
# Usage: package.sh BUILD_DIR OUTPUT_DIR
# Makes a tarball of a finished build, and a .deb if dpkg is there. The same build of the same
# commit gives the same bytes, for any user at any time.
set -eu

here=$(CDPATH='' cd -- "$(dirname -- "$0")" && pwd)
build=$(CDPATH='' cd -- "$1" && pwd)
output=$(CDPATH='' cd -- "$2" && pwd)
# shellcheck source=tools/package/settings.sh
. "$here/settings.sh"

umask 022
export LC_ALL=C TZ=UTC0
unset DESTDIR
: "${SOURCE_DATE_EPOCH:=$(git -C "$here" log -1 --format=%ct 2>/dev/null || setting time)}"
export SOURCE_DATE_EPOCH
version=$(setting version)

staging=$(mktemp -d "${TMPDIR:-/tmp}/jird-package-XXXXXX")
trap 'rm -rf "$staging"' EXIT
trap 'exit 1' HUP INT TERM
cd "$staging"

# CMake reads SOURCE_DATE_EPOCH, while the date of GNU and that of the BSDs take it differently.
# shellcheck disable=SC2016
printf 'string(TIMESTAMP time UTC)\nmessage("${time}")\n' >time.cmake
time=$(cmake -P time.cmake 2>&1)

# Gives every file under a folder the time of the commit.
set_times() {
  find "$1" -exec touch -h -d "$time" {} +
}

# The licences of what is compiled into jird, as far as this system keeps them.
add_licences() {
  mkdir "$1/licences"
  sed -n 's/^  *Debian package: //p' "$here/copyright" | while read -r package; do
    terms=/usr/share/doc/$package/copyright
    if [ -f "$terms" ]; then gzip -9n <"$terms" >"$1/licences/$package.gz"; fi
  done
}

make_tarball() {
  set_times "$tree"
  "${TAR:-tar}" --create --file tree.tar --format=gnu --sort=name --owner=0 --group=0 \
    --numeric-owner "$tree"
  gzip -n tree.tar
  mv tree.tar.gz "$output/$tree.tar.gz"
  echo "Made $output/$tree.tar.gz"
}

# What the programs load, and then what linking a user's program takes.
dependencies() {
  mkdir debian
  : >debian/control
  loaded=$(dpkg-shlibdeps -O --warnings=0 deb/usr/bin/jird deb/usr/lib/jird/external/*.so)
  printf '%s' "${loaded#*=}, clang-$(setting clang), lld-$(setting clang)"
  for pair in tls:libssl-dev sqlite:libsqlite3-dev zlib:zlib1g-dev; do
    if [ -f "deb/usr/lib/jird/external/${pair%:*}.flags" ]; then printf ', %s' "${pair#*:}"; fi
  done
}

make_deb() {
  mkdir -p deb/DEBIAN
  mv "$tree" deb/usr
  mv deb/usr/share/zsh/site-functions deb/usr/share/zsh/vendor-completions
  gzip -9n deb/usr/share/man/man1/*
  architecture=$(dpkg --print-architecture)
  depends=$(dependencies)
  kilobytes=$(find deb/usr -type f -printf '%s\n' | awk '{ n += $1 } END { print int(n / 1024) }')
  cat >deb/DEBIAN/control <<END
Package: jird
Version: $version
Architecture: $architecture
Maintainer: ${DEBFULLNAME:-The jird project} <${DEBEMAIL:-root@localhost}>
Installed-Size: $kilobytes
Depends: $depends
Recommends: ca-certificates, git
Suggests: ccache, distcc
Section: lisp
Priority: optional
Description: ahead-of-time compiler for Gerbil Scheme and R7RS
 jird compiles Scheme programs to small native executables, with every type and
 bounds check intact. It has an interpreter and a REPL, and Gerbil's commands
 gxi, gxc, gxtest, gxpkg and gerbil.
END
  (cd deb && find usr -type f -print0 | sort -z | xargs -0 md5sum) >deb/DEBIAN/md5sums
  set_times deb
  dpkg-deb --root-owner-group -Zzstd -z9 --build deb jird.deb >/dev/null
  mv jird.deb "$output/jird_${version}_$architecture.deb"
  echo "Made $output/jird_${version}_$architecture.deb"
}

tree=jird-$version-$(uname -m)-$(uname -s | tr '[:upper:]' '[:lower:]')
# Without a component, CMake writes a list that `sudo make install` may have left to root.
cmake --install "$build" --component Unspecified --prefix "$staging/$tree" >/dev/null
add_licences "$tree/share/doc/jird"
set_times "$tree/lib/jird/stdlib"
"$build/bin/jird" bootstrap times "$tree/lib/jird"

make_tarball
if command -v dpkg-shlibdeps >/dev/null; then
  make_deb
else
  echo "No .deb was made: that takes Debian's package dpkg-dev."
fi
