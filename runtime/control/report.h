// Words for what was raised.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "runtime/control/backtrace.h"
#include "runtime/symbols.h"

namespace jird {

// What a `jird_site` keeps of its line.
inline uint16_t hash_line(std::string_view text) { return static_cast<uint16_t>(hash_text(text)); }

// One line: the message and irritants of an error, or how anything else is written.
std::string describe_raised(Vm* vm, Value raised);
// Where an error was raised, and for anything else the latest call. It may be null.
const jird_site* site_of_raised(Vm* vm, Value raised);
// As "file:line:column", or empty outside the user's code.
std::string place_of(const jird_site* site);
// What a program says first when nothing catches it: place, description and line of source.
std::string format_uncaught(Vm* vm, Value raised);
// What it says next, which is nothing for an error at the top level itself.
std::string format_uncaught_calls(const Backtrace& backtrace);
// Executables carry no source, so this is empty unless the file is at hand and unchanged.
std::string read_source_line(const jird_site& site);

}  // namespace jird
