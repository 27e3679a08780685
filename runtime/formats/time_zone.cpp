// The local time zone, for dates.
#include <ctime>

#include "runtime/runtime.h"

#define JIRD_ROWS "runtime/prims/prelude/formats.def"
#include "runtime/prim_bodies.h"

using namespace jird;

Value jird_zone_offset(Vm* vm, Value seconds) {
  const std::time_t point = jird_fixnum_value(seconds);
  std::tm parts{};
  // localtime_r need not notice a change of TZ.
  tzset();
  if (localtime_r(&point, &parts) != nullptr) return jird_fixnum(parts.tm_gmtoff);
  return fail(vm, "the local zone has no date for the second", {seconds}, ErrorKind::Range);
}
