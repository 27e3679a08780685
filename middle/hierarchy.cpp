#include "middle/hierarchy.h"

#include <map>
#include <optional>

#include "middle/disjoint_sets.h"
#include "runtime/classes/type_parts.h"

namespace jird::ir {
namespace {

bool calls(const ast::Call& call, PrimId prim) {
  const auto* callee = std::get_if<ast::Primitive>(&call.callee->form);
  return callee != nullptr && callee->prim == prim;
}

}  // namespace

ValueId static_type(Program& program, const ast::Call& call,
                    const std::function<ValueId(const ast::Variable&)>& fixed_value) {
  Vm* vm = program.datums.vm();
  const auto literal = [&](size_t i) {
    return program.datums[std::get<ast::Constant>(call.args[i]->form).datum];
  };
  if (calls(call, PrimId::record_type)) {
    return program.constant(make_record_type(vm, literal(0), literal(1)));
  }
  if (!calls(call, PrimId::class_type) ||
      !std::holds_alternative<ast::Constant>(call.args[0]->form) ||
      spec_property(vm, literal(0), "metaclass") != JIRD_FALSE) {
    return {};
  }
  std::vector<Value> supers;
  for (const ast::Node* super : std::get<ast::Call>(call.args[1]->form).args) {
    const ValueId type = fixed_value(*std::get<ast::Reference>(super->form).variable);
    if (!type) return {};
    supers.push_back(program.datums[program[type].datum]);
  }
  const Value type = make_class_type(vm, literal(0), make_list(vm, supers));
  return type == JIRD_FAILED ? ValueId() : program.constant(type);
}

std::vector<Value> constant_types(const Program& program) {
  std::vector<Value> types;
  for (uint32_t i = 0; i < program.insts.size(); ++i) {
    const std::optional<Value> constant = program.constant_value({i});
    if (constant && jird_is_kind(*constant, JIRD_RECORD_TYPE)) types.push_back(*constant);
  }
  return types;
}

bool is_leaf(const Program& program, Value type) {
  return has_flag(type, TypeFlag::Final) ||
         (program.has_all_subclasses && !has_flag(type, TypeFlag::HasSubclass));
}

bool is_always_base(const Program& program, Value type) {
  return has_flag(type, TypeFlag::Struct) || has_flag(type, TypeFlag::Final) ||
         (program.has_all_subclasses && !has_flag(type, TypeFlag::IsMixin));
}

bool has_base(const Program& program, ValueId type, ValueId base) {
  const auto known_type = program.constant_value(type);
  const auto known_base = program.constant_value(base);
  return type == base || (known_type && known_base && jird_has_base(*known_type, *known_base));
}

Families::Families(const Program& program) {
  const std::vector<Value> types = constant_types(program);
  for (uint32_t number = 0; const Value type : types) types_[type].family = number++;
  DisjointSets families(types.size());
  for (const Value type : types) {
    for (const Value ancestor : line_of(type)) families.unite(family(type), family(ancestor));
  }
  std::map<std::pair<uint32_t, Value>, uint32_t> slots;
  for (const Value type : types) {
    Numbers& numbers = types_[type];
    numbers.family = families.find(numbers.family);
    for (const Value name : items_of(jird_fields(type)[JIRD_TYPE_SLOT_NAMES])) {
      const auto next = static_cast<uint32_t>(types.size() + slots.size());
      numbers.slots.push_back(slots.try_emplace({numbers.family, name}, next).first->second);
    }
  }
}

}  // namespace jird::ir
