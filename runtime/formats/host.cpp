// What dates and prompts need of the system.
#include <termios.h>

#include <cerrno>
#include <ctime>

#include "runtime/io/port_view.h"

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

Value jird_set_echo(Vm* vm, Value port, Value is_on) {
  const int descriptor = PortView(port).descriptor();
  termios settings{};
  if (tcgetattr(descriptor, &settings) == 0) {
    const bool was_on = (settings.c_lflag & ECHO) != 0;
    settings.c_lflag = is_on == JIRD_TRUE ? settings.c_lflag | ECHO : settings.c_lflag & ~ECHO;
    if (tcsetattr(descriptor, TCSANOW, &settings) == 0) return jird_boolean(was_on);
  }
  return fail_with_errno(vm, "set the echo of a terminal", errno, port);
}
