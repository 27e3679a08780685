#include "middle/flow/constant_classes.h"

#include <fmt/core.h>

#include <utility>

#include "frontend/types/type_table.h"
#include "middle/hierarchy.h"

namespace jird::ir {

ConstantClasses::ConstantClasses(const Program& program)
    : program_(program), table_(program.datums.types()) {
  // A class without a variable goes by its label, so namesakes are numbered.
  std::unordered_map<std::string, size_t> namesakes;
  for (const Value constant : constant_types(program)) {
    for (const Value type : line_of(constant)) {
      if (classes_.contains(type)) continue;
      TypeNode node{TypeKind::Class};
      node.label = program.datums.name(program.datums.hold(jird::type_name(type)));
      if (const size_t count = ++namesakes[node.label]; count > 1) {
        node.label += fmt::format(" ({})", count);
      }
      for (const Value ancestor : line_of(type).first(line_of(type).size() - 1)) {
        node.children.push_back(classes_.at(ancestor));
      }
      if (has_flag(type, TypeFlag::Struct)) node.number |= class_traits::Struct;
      if (is_leaf(program, type)) node.number |= class_traits::Final;
      record_types_[classes_[type] = table_.intern(std::move(node))] = type;
    }
  }
}

Type ConstantClasses::instances_of(ValueId record_type) const {
  const auto found = classes_.find(program_.constant_value(record_type).value_or(0));
  return found != classes_.end() ? Type::from(table_, found->second) : Type::of(types::Record);
}

Type ConstantClasses::direct_instances_of(ValueId record_type) const {
  return Type::from(table_, table_.exactly(instances_of(record_type).described()));
}

std::optional<Value> ConstantClasses::common_type(const Type& type) const {
  std::optional<TypeId> common = table_.class_of(meet(type, Type::of(types::Record)).described());
  if (!common) return std::nullopt;
  if (table_.kind(*common) == TypeKind::Exact) common = table_.node(*common).children[0];
  return record_types_.at(*common);
}

}  // namespace jird::ir
