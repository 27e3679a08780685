// What `jird build --count-checks` adds to a program.
#include <cinttypes>
#include <cstdio>

#define JIRD_ROWS "runtime/prims/prelude/data.def"
#include "runtime/prim_bodies.h"

namespace {

struct CheckCount {
  int64_t total = 0;

  ~CheckCount() { std::fprintf(stderr, "type checks: %" PRId64 "\n", total); }
};

}  // namespace

jird_value jird_count_checks(jird_vm* /*vm*/, jird_value amount) {
  static CheckCount count;
  count.total += jird_fixnum_value(amount);
  return JIRD_VOID;
}
