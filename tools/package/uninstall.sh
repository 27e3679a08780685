#!/bin/sh
# Usage: uninstall.sh BUILD_DIR [PREFIX]
# Removes what `make install` has put under $DESTDIR and the prefix.
set -eu

build=$1
# shellcheck source=tools/package/settings.sh
. "$(dirname -- "$0")/settings.sh"
if [ ! -d "$build/share" ]; then
  echo "uninstall: run make first, since the build says what an install holds" >&2
  exit 1
fi
place=${DESTDIR:-}${2:-$(setting prefix)}
if [ ! -f "$place/lib/jird/prelude.o" ] || [ -L "$place/lib/jird/stdlib" ]; then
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
