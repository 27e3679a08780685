#!/bin/sh
# The interpreter of this checkout's build, with the command line of Gerbil's gxi.
# It starts no other process, because it runs once for every script.
script=$0
[ ! -L "$script" ] || script=$(readlink -f -- "$script")
case $script in
  */*) root=${script%/*} ;;
  *) root=. ;;
esac

jird=${JIRD_BUILD_DIR:-$root/build}/bin/jird
if [ ! -x "$jird" ]; then
  echo "run.sh: $jird is not built yet; run $root/build.sh" >&2
  exit 1
fi
exec "$jird" gxi "$@"
