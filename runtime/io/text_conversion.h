// Between the UTF-8 of a port's buffer, and a file in Latin-1 or with lines that end in CR LF.
#pragma once

#include <cstddef>
#include <string_view>

#include "runtime/io/port_view.h"

namespace jird {

inline bool converts_text(PortView port) { return port.has(PortView::kLatin1 | PortView::kCrLf); }

// Converts the `count` bytes behind the limit, and says how many that makes: up to twice as many.
size_t convert_input(PortView port, size_t count);
// Whether the port's file can hold the text. If not, the primitive must return JIRD_FAILED.
bool check_encodable(Vm* vm, PortView port, std::string_view text);
// Writes such text, as up to twice as many bytes. Returns 0 or an errno. Safe in a signal handler.
int write_converted(PortView port, std::string_view text);

}  // namespace jird
