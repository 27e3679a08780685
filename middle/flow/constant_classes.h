// The classes of the type algebra for the record types that are constants of a program.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>

#include "middle/type.h"

namespace jird::ir {

class ConstantClasses {
 public:
  explicit ConstantClasses(const Program& program);

  // These give all records unless the record type is a constant.
  [[nodiscard]] Type instances_of(ValueId record_type) const;
  [[nodiscard]] Type direct_instances_of(ValueId record_type) const;
  // A record type that all the records of `type` are instances of.
  [[nodiscard]] std::optional<Value> common_type(const Type& type) const;

 private:
  const Program& program_;
  TypeTable& table_;
  std::unordered_map<Value, TypeId> classes_;
  std::unordered_map<TypeId, Value> record_types_;
};

}  // namespace jird::ir
