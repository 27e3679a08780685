// What the name of a source file says of it. The case of its extension does not count.
#pragma once

#include <strings.h>

#include <filesystem>

namespace jird {

inline bool has_extension(const std::filesystem::path& file, const char* extension) {
  return strcasecmp(file.extension().c_str(), extension) == 0;
}

// A module whose definitions are in files of Gambit's Scheme.
inline bool is_gambit_interface(const std::filesystem::path& file) {
  return has_extension(file, ".ssi");
}

inline bool is_gerbil_source(const std::filesystem::path& file) {
  return has_extension(file, ".ss") || is_gambit_interface(file);
}

inline bool is_r7rs_source(const std::filesystem::path& file) {
  return has_extension(file, ".sld") || has_extension(file, ".scm");
}

}  // namespace jird
