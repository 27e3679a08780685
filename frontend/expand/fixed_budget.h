#pragma once

#include <cstddef>
#include <optional>

namespace jird {

// A state of the expander. If it is set, each top-level form gets this `Budget`, whatever the size
// of the source. A fuzzer cannot wait as long as a user for an endless macro.
struct FixedBudget {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;

  std::optional<size_t> work;
};

}  // namespace jird
