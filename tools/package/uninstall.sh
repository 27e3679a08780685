#!/bin/sh
# Usage: uninstall.sh BUILD_DIR
# Removes what `make install` has put under $DESTDIR and the configured prefix.
set -eu

build=$1
# shellcheck source=tools/package/settings.sh
. "$(dirname -- "$0")/settings.sh"
if [ ! -d "$build/share" ]; then
  echo "uninstall: run ./configure with the prefix of the install, and make, first" >&2
  exit 1
fi
place=${DESTDIR:-}$(setting prefix)
if [ ! -d "$place/lib/jird" ]; then
  echo "uninstall: jird is not installed in $place" >&2
  exit 1
fi

# Since the install, another Scheme may have taken one of the names.
for link in "$build"/bin/*; do
  installed=$place/bin/${link##*/}
  if [ "$(readlink -- "$installed")" = jird ]; then rm -- "$installed"; fi
done
(CDPATH='' cd -- "$build" && find share -type f) | while IFS= read -r file; do
  rm -f -- "$place/$file"
done
rm -rf -- "$place/bin/jird" "$place/lib/jird" "$place/share/doc/jird"
echo "Removed jird from $place"
