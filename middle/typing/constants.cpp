// The types of constants, and the predicates of `where` that they are known to pass.
#include <optional>
#include <unordered_map>
#include <vector>

#include "middle/database/entry.h"
#include "middle/ir.h"
#include "middle/typing/library.h"

namespace jird::typing {
namespace {

using ast::Node;
using ast::Variable;
using namespace types;

// A longer constant list or vector gets one type for all its elements.
constexpr size_t kMaxElements = 32;
constexpr size_t kConstantFuel = 100'000;
constexpr size_t kMaxConstantDepth = 200;
constexpr size_t kFoldingFuel = 1000;

TypeId type_of_constant(TypeTable& table, Value value, size_t depth, size_t& fuel) {
  const TypeBits atom = ir::atom_of(value);
  if ((atom & (Pair | Vector)) == 0) return TypeId::of(atom);
  std::vector<TypeId> elements;
  const auto add = [&](Value element) {
    if (fuel == 0 || depth > kMaxConstantDepth) return false;
    --fuel;
    elements.push_back(type_of_constant(table, element, depth + 1, fuel));
    return true;
  };
  if (atom == Vector) {
    for (size_t i = 0; i < static_cast<size_t>(jird_vector_size(value)); ++i) {
      if (!add(jird_vector_items(value)[i])) return table.vector_of(table.unknown());
    }
    return elements.size() > kMaxElements ? table.vector_of(table.join(elements))
                                          : table.vector(elements);
  }
  for (; jird_is_pair(value); value = JIRD_CDR(value)) {
    if (!add(JIRD_CAR(value))) return table.unknown();
  }
  if (elements.size() <= kMaxElements || value != JIRD_NULL) {
    return table.list(elements, type_of_constant(table, value, depth + 1, fuel));
  }
  const TypeId element = table.join(elements);
  return table.pair(element, table.list_of(element));
}

std::optional<Value> fold_primitive(Vm* vm, const Prim& prim, const std::vector<Value>& args) {
  if (args.size() > 2 && prim.has(prim_flags::Chains)) {
    std::optional<Value> result = JIRD_TRUE;
    for (size_t i = 1; result == JIRD_TRUE && i < args.size(); ++i) {
      result = fold_primitive(vm, prim, {args[i - 1], args[i]});
    }
    return result;
  }
  if (args.size() != prim.params.size()) return std::nullopt;
  if (prim.tested != Never) return jird_boolean((ir::atom_of(args[0]) & prim.tested) != 0);
  for (size_t i = 0; i < args.size(); ++i) {
    if ((prim.params[i] & ~Any) != 0 || (ir::atom_of(args[i]) & prim.params[i]) == 0) {
      return std::nullopt;
    }
  }
  const Value result = prim.has(prim_flags::Folds) ? fold_prim(vm, prim.id, args) : JIRD_FAILED;
  return result == JIRD_FAILED ? std::nullopt : std::optional(result);
}

}  // namespace

TypeId Library::constant(Value value) {
  size_t fuel = kConstantFuel;
  return type_of_constant(table_, value, 0, fuel);
}

std::optional<Value> Library::fold(const Node& node,
                                   std::unordered_map<const Variable*, Value>& values,
                                   size_t& fuel) {
  if (fuel == 0) return std::nullopt;
  --fuel;
  if (const auto* literal = std::get_if<ast::Constant>(&node.form))
    return x_.datums[literal->datum];
  if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
    const auto found = values.find(reference->variable);
    return found == values.end() ? std::nullopt : std::optional(found->second);
  }
  if (const auto* choice = std::get_if<ast::If>(&node.form)) {
    const std::optional<Value> test = fold(*choice->test, values, fuel);
    if (!test) return std::nullopt;
    return fold(*test != JIRD_FALSE ? *choice->consequent : *choice->alternative, values, fuel);
  }
  if (const auto* check = std::get_if<ast::Check>(&node.form)) {
    const std::optional<Value> value = fold(*check->value, values, fuel);
    const bool passes =
        value && (check->type & ~Any) == 0 && (ir::atom_of(*value) & check->type) != 0;
    return passes ? value : std::nullopt;
  }
  if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    for (const ast::Binding& binding : scope->bindings) {
      const std::optional<Value> value = fold(*binding.value, values, fuel);
      if (!value) return std::nullopt;
      values[binding.variable] = *value;
    }
    return fold(*scope->body, values, fuel);
  }
  const auto* call = std::get_if<ast::Call>(&node.form);
  if (call == nullptr) return std::nullopt;
  std::vector<Value> args;
  for (const Node* arg : call->args) {
    const std::optional<Value> value = fold(*arg, values, fuel);
    if (!value) return std::nullopt;
    args.push_back(*value);
  }
  if (const auto* primitive = std::get_if<ast::Primitive>(&call->callee->form)) {
    return fold_primitive(x_.datums.vm(), prim_info(primitive->prim), args);
  }
  const auto* callee = std::get_if<ast::Reference>(&call->callee->form);
  if (callee == nullptr || callee->variable->assigned) return std::nullopt;
  if (const std::optional<PrimId> prim = callee->variable->open_coded) {
    return fold_primitive(x_.datums.vm(), prim_info(*prim), args);
  }
  const Node* procedure = definition(callee->variable);
  const auto* lambda = procedure != nullptr ? std::get_if<ast::Lambda>(&procedure->form) : nullptr;
  if (lambda == nullptr || lambda->has_rest || lambda->params.size() != args.size())
    return std::nullopt;
  std::unordered_map<const Variable*, Value> inner;
  for (size_t i = 0; i < args.size(); ++i) inner[lambda->params[i]] = args[i];
  return fold(*lambda->body, inner, fuel);
}

bool Library::accepts(const TypeNode& where, Datum constant) {
  const Builder make(x_.nodes, x_.datums, {});
  const std::optional<PrimId> prim = find_prim(where.label);
  if (where.binding == nullptr && !prim) return false;
  Node* predicate =
      where.binding != nullptr ? make.reference(where.binding) : make.primitive(*prim);
  std::unordered_map<const Variable*, Value> values;
  size_t fuel = kFoldingFuel;
  const Node* call = make.call(predicate, {make.constant(x_.datums[constant])});
  return fold(*call, values, fuel).value_or(JIRD_FALSE) != JIRD_FALSE;
}

}  // namespace jird::typing
