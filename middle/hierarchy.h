// What is known of the record types that are constants of a program.
#pragma once

#include <functional>
#include <unordered_map>
#include <vector>

#include "frontend/ast.h"
#include "middle/ir.h"
#include "runtime/classes/record_type.h"

namespace jird::ir {

// The constant for a call that makes a record type from constants, or none. The call runs once, and
// `fixed_value` gives the constant that a variable holds.
ValueId static_type(Program& program, const ast::Call& call,
                    const std::function<ValueId(const ast::Variable&)>& fixed_value);

std::vector<Value> constant_types(const Program& program);

// Whether it has no subclass, and whether each subclass has it as a base.
bool is_leaf(const Program& program, Value type);
bool is_always_base(const Program& program, Value type);
// Whether one value is known to be the other type, or a base of it.
bool has_base(const Program& program, ValueId type, ValueId base);

// These take (record type position ...).
inline bool reads_slot(PrimId prim) {
  return prim == PrimId::record_ref || prim == PrimId::mixin_ref;
}
inline bool writes_slot(PrimId prim) {
  return prim == PrimId::record_set || prim == PrimId::mixin_set;
}

// Types that inheritance connects are a family, in which a name stands for one slot.
class Families {
 public:
  explicit Families(const Program& program);

  // Each gives a number that is unique among both families and slots.
  [[nodiscard]] uint32_t family(Value type) const { return types_.at(type).family; }
  [[nodiscard]] uint32_t slot(Value type, size_t position) const {
    return types_.at(type).slots.at(position);
  }

 private:
  struct Numbers {
    uint32_t family;
    std::vector<uint32_t> slots;
  };
  std::unordered_map<Value, Numbers> types_;
};

}  // namespace jird::ir
