// Reads settings from the environment.
#pragma once

#include <charconv>
#include <cstddef>
#include <cstdlib>
#include <memory>
#include <optional>
#include <string_view>

namespace jird {

// Empty if it is unset.
inline std::string_view environment_variable(const char* name) {
  const char* value = std::getenv(name);
  return value != nullptr ? value : "";
}

// A count above 0 with an optional K, M or G, up to 4096G.
inline std::optional<size_t> parse_size(std::string_view text) {
  constexpr size_t kLargest = size_t{1} << 42;
  const size_t unit = text.empty() ? 0 : std::string_view("KMG").find(text.back()) + 1;
  const char* end = std::to_address(text.end()) - (unit != 0 ? 1 : 0);
  size_t count = 0;
  if (std::from_chars(std::to_address(text.begin()), end, count).ptr != end || count == 0 ||
      count > kLargest >> 10 * unit) {
    return std::nullopt;
  }
  return count << 10 * unit;
}

// Such a size, or 0 if the variable is unset. Anything else ends the process with the complaint.
size_t size_from_environment(const char* name, const char* complaint);

}  // namespace jird
