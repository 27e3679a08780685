// The nominal types of what `defstruct`, `defclass` and `define-record-type` define.
#include <algorithm>

#include "frontend/ast_queries.h"
#include "frontend/classes/slot_contract.h"
#include "frontend/gerbil/sorting_entry.h"
#include "frontend/types/rows.h"
#include "middle/typing/library.h"

namespace jird::typing {
namespace {

using ast::Node;
using ast::Variable;

constexpr int kMaxAliases = 4;

Variable* descriptor_in(const ast::Call& call) {
  const size_t position = ast::primitive_called(call) == PrimId::record ? 0 : 1;
  return position < call.args.size() ? ast::variable_in(*call.args[position]) : nullptr;
}

// The call that makes or uses the instance, after any checks.
const ast::Call* work_of(const Node& node) {
  if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    const bool is_last =
        scope->bindings.empty() || !std::holds_alternative<ast::Reference>(scope->body->form);
    return work_of(is_last ? *scope->body : *scope->bindings[0].value);
  }
  const auto* call = std::get_if<ast::Call>(&node.form);
  return call != nullptr && ast::primitive_called(*call) ? call : nullptr;
}

const ClassInfo* info_of(Expander& x, const Variable& descriptor) {
  const Binding* binding = descriptor.module != nullptr
                               ? descriptor.module->find(x.store.name(descriptor.name))
                               : nullptr;
  const auto* macro = binding != nullptr ? std::get_if<const Macro*>(&binding->meaning) : nullptr;
  const auto* info = macro != nullptr ? dynamic_cast<const ClassInfo*>(*macro) : nullptr;
  return info != nullptr && info->type() == &descriptor ? info : nullptr;
}

}  // namespace

const std::optional<Library::ClassFacts>& Library::class_facts(Variable* descriptor) {
  const auto [entry, is_new] = classes_.try_emplace(descriptor);
  std::optional<ClassFacts>& facts = entry->second;
  if (!is_new || descriptor == nullptr) return facts;
  if (const ClassInfo* info = info_of(x_, *descriptor)) {
    facts = {static_type(x_, TypeName::of(*info))};
    for (const ClassInfo::Slot& slot : info->slots) {
      TypeId type = table_.unknown();
      Expander::attempt([&] {
        const auto annotation = slot_contract(x_, slot, info->syntax.name).annotation;
        if (!annotation) return;
        const StaticType declared = static_type(x_, *annotation);
        if (declared.base == kAnyType) return;
        type = declared.is_nullable ? table_.maybe(declared.base) : declared.base;
      });
      facts->slots.emplace_back(x_.datums.name(slot.name), type);
    }
    return facts;
  }
  const Node* value = definition(descriptor);
  const auto* call = value != nullptr ? std::get_if<ast::Call>(&value->form) : nullptr;
  if (call == nullptr || ast::primitive_called(*call) != PrimId::record_type) return facts;
  const auto* names = std::get_if<ast::Constant>(&call->args.back()->form);
  if (names == nullptr) return facts;
  facts = {table_.declare_class(descriptor, descriptor->name, class_traits::Struct)};
  for (Value rest = x_.datums[names->datum]; jird_is_pair(rest); rest = JIRD_CDR(rest)) {
    facts->slots.emplace_back(x_.datums.name(x_.datums.hold(JIRD_CAR(rest))), table_.unknown());
  }
  return facts;
}

TypeId Library::slots(TypeId class_type) {
  if (table_.kind(class_type) == TypeKind::Exact) class_type = table_.node(class_type).children[0];
  Row row{.tail = kAnyType};
  if (const auto& facts = class_facts(table_.node(class_type).binding)) {
    row.fields.insert(facts->slots.begin(), facts->slots.end());
  }
  return make_row(table_, TypeKind::Record, std::move(row));
}

std::optional<TypeId> Library::class_operation(const ast::Call& call) {
  const std::optional<PrimId> prim = ast::primitive_called(call);
  const bool reads = prim == PrimId::record_ref || prim == PrimId::mixin_ref;
  const bool writes = prim == PrimId::record_set || prim == PrimId::mixin_set;
  if (!reads && !writes && prim != PrimId::record_p && prim != PrimId::record) return std::nullopt;
  const std::optional<ClassFacts>& facts = class_facts(descriptor_in(call));
  if (!facts) return std::nullopt;
  if (prim == PrimId::record_p) return table_.predicate(facts->type);
  if (prim == PrimId::record)
    return table_.arrow({.rest = table_.unknown(), .result = facts->type});
  const auto* index =
      call.args.size() > 2 ? std::get_if<ast::Constant>(&call.args[2]->form) : nullptr;
  if (index == nullptr) return std::nullopt;
  const auto position = static_cast<size_t>(jird_fixnum_value(x_.datums[index->datum]));
  if (position >= facts->slots.size()) return std::nullopt;
  const TypeId slot = facts->slots[position].second;
  if (reads) return table_.arrow({.required = {facts->type}, .result = slot});
  return table_.arrow({.required = {facts->type, slot}, .result = TypeId::of(types::Void)});
}

std::optional<TypeId> Library::class_procedure(const Variable& variable) {
  const Node* node = variable.assigned ? nullptr : definition(&variable);
  for (int i = 0; node != nullptr && i < kMaxAliases; ++i) {
    const auto* alias = std::get_if<ast::Reference>(&node->form);
    if (alias == nullptr || !variable.name.starts_with('&')) break;
    node = definition(alias->variable);
  }
  // What a program writes itself has a place.
  if (node == nullptr || node->span) return std::nullopt;
  const std::optional<SortingEntry> sorting = as_sorting_entry(*node);
  if (sorting) node = definition(sorting->body);
  const auto* clauses = node != nullptr ? std::get_if<ast::CaseLambda>(&node->form) : nullptr;
  if (clauses != nullptr) node = clauses->clauses.empty() ? nullptr : clauses->clauses[0];
  const auto* lambda = node != nullptr ? std::get_if<ast::Lambda>(&node->form) : nullptr;
  const ast::Call* work = lambda != nullptr && !node->span ? work_of(*lambda->body) : nullptr;
  const std::optional<TypeId> type = work != nullptr ? class_operation(*work) : std::nullopt;
  if (!type || ast::primitive_called(*work) != PrimId::record || clauses != nullptr) return type;
  const ClassFacts& facts = *class_facts(descriptor_in(*work));
  ArrowType arrow{.result = facts.type};
  if (sorting) {
    arrow.keys = facts.slots;
  } else {
    const bool takes_all = lambda->params.size() == facts.slots.size();
    for (size_t i = 0; i < lambda->params.size(); ++i) {
      arrow.required.push_back(takes_all ? facts.slots[i].second : table_.unknown());
    }
  }
  return table_.arrow(arrow);
}

}  // namespace jird::typing
