// `jird doc`.
#pragma once

#include <string>

namespace jird::doc {

// Runs `jird doc TOPIC` and waits for it. For the REPL, whose own modules have no places.
void show_in_new_process(const std::string& topic);

}  // namespace jird::doc
