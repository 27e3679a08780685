// The constants of the C library, by name.
#pragma once

#include <cstdint>
#include <span>
#include <string_view>

namespace jird {

struct Constant {
  std::string_view name;
  int64_t value;
};

// What only this kernel has.
std::span<const Constant> kernel_constants();

}  // namespace jird

#define JIRD_NAMED(constant) \
  jird::Constant { #constant, constant }
