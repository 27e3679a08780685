// What became of the checks of one source file.
#pragma once

#include <array>
#include <cstdint>
#include <string>
#include <string_view>
#include <vector>

#include "frontend/source.h"

namespace jird {

enum class CheckKind : uint8_t { Test, Type, Cast, Bounds, Overflow, Arity };
inline constexpr auto kCheckKindNames =
    std::to_array<std::string_view>({"test", "type", "cast", "bounds", "overflow", "arity"});

struct CheckReport {
  std::string procedure;  // the top-level name around it; empty in a bare expression
  Span span;
  CheckKind kind;
  bool is_kept;
  bool is_entry;       // it is part of a procedure's entry contract
  std::string claim;   // what it checks: "t is a Ticket"
  std::string reason;  // why it is kept, or what proved it
  std::string remedy;  // what would remove it, if anything would
};

// A generic operation that has become one for particular types.
struct Specialization {
  Span span;
  std::string description;
};

// Both are in the order of the source.
struct Explanation {
  std::vector<CheckReport> checks;
  std::vector<Specialization> specializations;
};

}  // namespace jird
