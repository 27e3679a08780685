// The process's table of descriptors.
#pragma once

#include <cstddef>

namespace jird {

// Raises the soft limit on descriptors, and keeps files from taking the number of a standard stream
// that is closed. Call it before any file is opened.
void prepare_descriptor_table();
// How many descriptors the process may have.
size_t descriptor_limit();

}  // namespace jird
