#include "middle/typing/library.h"

#include <algorithm>
#include <stdexcept>

#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "middle/database/entry.h"
#include "middle/ir.h"
#include "middle/static/builtins.h"

namespace jird::typing {
namespace {

using ast::Node;
using ast::Variable;
using namespace types;

constexpr std::string_view kText =
#include "middle/typing/library.def"
    ;

constexpr TypeBits kWithContents = Pair | Vector | Box | Record | Values | Other;
// A longer constant list or vector gets one type for all its elements.
constexpr size_t kMaxElements = 32;
constexpr size_t kConstantFuel = 100'000;
constexpr size_t kMaxConstantDepth = 200;
constexpr size_t kFoldingFuel = 1000;

std::optional<std::string_view> find_text(std::string_view id, std::string_view name) {
  static const ir::EntryTexts kTexts = ir::read_entry_texts(kText);
  const auto section = kTexts.find(id.starts_with("std/") ? id.substr(0, id.find('~')) : "prelude");
  if (section == kTexts.end()) return std::nullopt;
  const auto text = section->second.find(name);
  return text == section->second.end() ? std::nullopt : std::optional(text->second);
}

// The order of the arms matters, so none is dropped.
TypeId overload(TypeTable& table, std::vector<TypeId> arms) {
  return arms.size() == 1 ? arms[0] : table.intern({TypeKind::And, std::move(arms)});
}

TypeId parse_arms(Datums& datums, std::string_view text) {
  SourceMap sources;
  Diagnostics diagnostics(sources);
  SyntaxStore store(datums);
  const SourceFile& file = sources.add("library.def", std::string(text), true);
  std::vector<TypeId> arms;
  const auto items = read_syntax(file, false, datums.vm(), store, diagnostics, Dialect::Gerbil);
  for (Syntax* item : items.value_or(std::vector<Syntax*>{})) {
    arms.push_back(parse_type(item, datums, diagnostics).value_or(kNeverType));
  }
  if (diagnostics.error_count() != 0) throw std::logic_error(diagnostics.render(false));
  return overload(datums.types(), std::move(arms));
}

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

// An index or a size may be any integer, since its range is checked anyway.
TypeId Library::entry_type(const ir::Entry& entry) {
  std::vector<TypeId> arms;
  for (const ir::Arm& arm : entry.arms) {
    if (table_.kind(arm.written) == TypeKind::Predicate) return arm.written;
    const bool is_forall = table_.kind(arm.written) == TypeKind::Forall;
    const auto variables = is_forall ? table_.variables_for(arm.written) : std::vector<TypeId>{};
    ArrowType arrow =
        table_.as_arrow(is_forall ? table_.open(arm.written, variables) : arm.written).value();
    size_t position = 0;
    for (std::vector<TypeId>* part : {&arrow.required, &arrow.optional}) {
      for (TypeId& parameter : *part) {
        const ir::Type& checked = arm.param(position++);
        if (parameter == TypeId::of(Fixnum) && checked.range.low == 0)
          parameter = TypeId::of(Integer);
      }
    }
    arms.push_back(table_.bind(TypeKind::Forall, variables, table_.arrow(arrow)));
  }
  return overload(table_, std::move(arms));
}

const Builtin* Library::builtin(const Node& node) {
  const auto* primitive = std::get_if<ast::Primitive>(&node.form);
  const auto* reference = std::get_if<ast::Reference>(&node.form);
  const Variable* variable = reference != nullptr ? reference->variable : nullptr;
  if (primitive == nullptr && (variable == nullptr || variable->module == nullptr ||
                               !variable->module->is_stdlib || variable->sig)) {
    return nullptr;
  }
  const Prim* prim = primitive != nullptr ? &prim_info(primitive->prim) : nullptr;
  const void* key = prim != nullptr ? static_cast<const void*>(prim) : variable;
  if (const auto known = builtins_.find(key); known != builtins_.end()) return &known->second;

  ir::Database& database = statics::database_of(x_);
  Builtin made{prim != nullptr ? prim->name : std::string_view(variable->name), table_.unknown(),
               prim != nullptr ? database.find_entry(prim->id) : database.find_entry(*variable)};
  if (made.entry == nullptr && variable->open_coded) {
    made.entry = database.find_entry(*variable->open_coded);
  }
  const std::string_view module = prim != nullptr ? "" : std::string_view(variable->module->id);
  const std::optional<std::string_view> text = find_text(module, made.name);
  const bool is_internal = made.name.starts_with('%');
  if (is_internal) made.name.remove_prefix(1);
  if (text) {
    made.type = parse_arms(x_.datums, *text);
  } else if (made.entry != nullptr) {
    // What a form expands to must not make its value less useful than `?`.
    const ir::Arm& first = made.entry->arms[0];
    if (!is_internal || first.is_polymorphic || !first.result.overlaps(kWithContents)) {
      made.type = entry_type(*made.entry);
    }
  } else {
    made.type = class_procedure(*variable).value_or(made.type);
  }
  if (module.starts_with("std/")) made.name = {};
  return &builtins_.emplace(key, made).first->second;
}

TypeId Library::sharpen(const Builtin& callee, TypeList arguments, TypeId result) {
  if (callee.entry == nullptr || !result.is_atoms() || (result.raw & ~Number) != 0) return result;
  std::vector<ir::Type> args;
  for (const TypeId argument : arguments) {
    const TypeBits atoms = table_.atoms(argument);
    if (atoms == Never || (atoms & ~Number) != 0) return result;
    args.push_back(ir::Type::of(atoms));
  }
  const ir::Program program(x_.datums);
  const TypeBits known =
      statics::database_of(x_).outcome_of(*callee.entry, args, program).result.atoms;
  return (known & result.raw) != 0 ? TypeId::of(known & result.raw) : result;
}

std::pair<TypeId, TypeId> Library::proof(const Builtin& callee, size_t argument) {
  if (callee.entry == nullptr) return {kAnyType, kAnyType};
  const auto of = [&](const std::vector<ir::Type>& facts) {
    return argument < facts.size() ? facts[argument].described() : kAnyType;
  };
  return {of(callee.entry->if_true), of(callee.entry->if_false)};
}

TypeId Library::constant(Value value) {
  size_t fuel = kConstantFuel;
  return type_of_constant(table_, value, 0, fuel);
}

Node* Library::definition(const Variable* variable) {
  if (const auto own = definitions.find(variable); own != definitions.end()) return own->second;
  if (variable == nullptr || variable->module == nullptr || variable->assigned) return nullptr;
  Module& module = *variable->module;
  const auto [entry, is_new] = steps_.try_emplace(&module);
  for (size_t i = 0; is_new && i < module.step_count(); ++i) {
    entry->second.emplace(module.step_head(i).variable, i);
  }
  const auto found = entry->second.find(variable);
  return found == entry->second.end() ? nullptr : module.step(found->second).value;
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
