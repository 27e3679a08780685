# shellcheck shell=sh
# Prints what CMake has recorded under a name, in the build folder $build.
setting() {
  sed -n "s/^$1=//p" "${build:?}/generated/settings"
}
