// A call whose outcome is being worked out.
#pragma once

#include <cstddef>
#include <optional>
#include <string>
#include <vector>

#include "frontend/types/type_table.h"
#include "middle/database/database.h"

namespace jird::ir {

struct Call {
  const Program& program;
  TypeTable& table;
  // As they are when the call starts, less what the callee would refuse.
  std::vector<Type> args;
  Outcome outcome = {};
  std::optional<Type> result = {};  // from a special case, which knows better than the arrows

  [[nodiscard]] Type type(TypeId id) const { return Type::from(table, id); }
  [[nodiscard]] TypeId shape(size_t index) const { return args[index].described(); }
  void gives(TypeId id) { result = type(table.bounded(id)); }

  // The first failure stays.
  void fail(std::string why);
  // The call fails unless this argument has the type. Returns whether it may.
  bool require(size_t index, const Type& expected);
  [[nodiscard]] std::optional<Value> constant(size_t index) const;
  // The lengths that a vector, a string or a bytevector among the arguments may have.
  [[nodiscard]] Range size_of(size_t index) const;
};

// As in "3" or "at least 3".
std::string describe_least(Range range);

}  // namespace jird::ir
