// What the bodies of prims/prelude/devices.def share.
#pragma once

#include <algorithm>
#include <cerrno>
#include <climits>
#include <cstdint>

#include "runtime/io/port_view.h"
#include "runtime/runtime.h"

namespace jird {

// A fixnum that is too large must not pass for a small one.
inline int to_int(Value fixnum) {
  return static_cast<int>(std::clamp<int64_t>(jird_fixnum_value(fixnum), INT_MIN, INT_MAX));
}

// Takes a number or a port. The system refuses what this gives for a closed one.
inline int descriptor_of(Value device) {
  if (jird_is_fixnum(device)) return to_int(device);
  const PortView port(device);
  return port.has(PortView::kClosed) ? kNoDescriptor : port.descriptor();
}

inline Value refusal(int error) { return jird_fixnum(-error); }
inline bool is_refusal(Value outcome) { return jird_fixnum_value(outcome) < 0; }

// The result of a system call, or its errno negated.
template <typename Call>
Value outcome_of(Call call) {
  for (;;) {
    const auto result = call();
    if (result >= 0) return jird_fixnum(result);
    if (errno != EINTR) return refusal(errno);
  }
}

}  // namespace jird
