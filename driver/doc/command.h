// `jird doc`.
#pragma once

#include <string>

namespace jird::doc {

// What `jird doc TOPIC` prints. For the REPL, whose own copy of the library has no places.
std::string ask_new_process(const std::string& topic);

}  // namespace jird::doc
