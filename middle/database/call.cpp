#include "middle/database/call.h"

#include <fmt/core.h>

#include <array>
#include <cstdint>
#include <utility>

#include "middle/flow/wording.h"

namespace jird::ir {
namespace {

std::string describe_expected(const Type& type) {
  for (const NamedType& named : named_types()) {
    const bool has_range = (named.bits & ~types::Any) != 0;
    if (has_range && type == Type::of(named.bits)) return std::string(named.description);
  }
  return describe(type);
}

// Where the atoms agree, the fault is in the range.
std::string describe_found(const Type& type, const Type& expected) {
  if (!type.within(expected.atoms & types::Fixnum) || type.range.low == type.range.high) {
    return describe(type);
  }
  return type.range.high < 0 ? "a negative one" : describe_least(type.range);
}

}  // namespace

void Call::fail(std::string why) {
  if (!outcome.failure) outcome.failure = std::move(why);
}

bool Call::require(size_t index, const Type& expected) {
  const Type fitting = meet(args[index], expected);
  if (fitting.empty()) {
    const std::string place = args.size() == 1 ? "" : fmt::format(" as argument {}", index + 1);
    fail(fmt::format("needs {}{}, but gets {}", describe_expected(expected), place,
                     describe_found(args[index], expected)));
    return false;
  }
  args[index] = fitting;
  outcome.proven[index] = meet(outcome.proven[index], expected);
  return true;
}

std::optional<Value> Call::constant(size_t index) const {
  const Type& arg = args[index];
  if (arg.within(types::Fixnum) && arg.range.low == arg.range.high)
    return jird_fixnum(arg.range.low);
  return arg.only ? program.constant_value(arg.only) : std::nullopt;
}

Range Call::size_of(size_t index) const {
  const Type& container = args[index];
  std::optional<int64_t> size;
  if (container.within(types::Vector)) {
    size = table.vector_length(shape(index));
  } else if (const auto value = constant(index)) {
    const PrimId length =
        container.within(types::String) ? PrimId::string_length : PrimId::bytevector_length;
    size = jird_fixnum_value(fold_prim(program.datums.vm(), length, std::array{*value}));
  }
  return size ? Range{*size, *size} : Type::of(types::Length).range;
}

std::string describe_least(Range range) {
  return (range.low == range.high ? "" : "at least ") + std::to_string(range.low);
}

}  // namespace jird::ir
