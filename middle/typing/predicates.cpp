// What a test proves of its argument, in a branch and in the result of `filter`.
#include <algorithm>
#include <utility>

#include "frontend/types/type_store.h"
#include "middle/flow/singletons.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

// The data type, with arguments that all of its values fit.
TypeId widest_of(TypeTable& table, const Declaration& data) {
  if (table.kind(data.type) != TypeKind::Lambda) return data.type;
  std::vector<TypeId> arguments(binder_count(table.node(data.type)), table.unknown());
  for (size_t i = 0; i < std::min<size_t>(arguments.size(), 32); ++i) {
    if ((data.covariant >> i & 1) != 0) arguments[i] = kAnyType;
  }
  return table.open(data.type, arguments);
}

}  // namespace

// The data type that defines it for a constructor, or null.
const ast::Variable* Typer::owner_of_predicate(const Variable& predicate) {
  if (!predicate.sig) return nullptr;
  auto& owners = module_.predicate_owners;
  const auto add = [&](const Variable* owner) {
    if (const std::optional<Declaration> data = declaration_of(table_, owner)) {
      for (const Variable* one : data->predicates) owners.emplace(one, owner);
    }
  };
  if (Module* home = predicate.module; home == nullptr) {
    for (const auto& [constructor, owner] : x_.state<Registry>().owners) {
      if (owner->module == nullptr) add(owner);
    }
  } else if (module_.searched_modules.insert(home).second) {
    for (size_t i = 0; i < home->variable_count(); ++i) add(home->variable(i));
  }
  const auto found = owners.find(&predicate);
  return found == owners.end() ? nullptr : found->second;
}

Typer::Proof Typer::constructor_proof(const Variable& predicate, TypeId subject) {
  const Variable* owner = owner_of_predicate(predicate);
  if (owner == nullptr) return {};
  const Declaration data = declaration_of(table_, owner).value();
  std::vector<TypeId> made;
  std::vector<TypeId> others;
  for (TypeId member :
       table_.members(table_.kind(subject) == TypeKind::Mu ? unfold(table_, subject) : subject)) {
    const bool is_its =
        table_.kind(member) == TypeKind::Named && table_.node(member).binding == owner;
    if (!is_its) others.push_back(member);
    made.push_back(is_its ? member : table_.refine(member, widest_of(table_, data)));
  }
  return {table_.join(made), data.members.size() == 1 ? table_.join(others) : kAnyType};
}

// Of the argument at `position`, whose type is `subject`, in a call of `test`, which has `type`.
Typer::Proof Typer::proof_of(const Node& test, TypeId type, size_t position, TypeId subject) {
  const auto* reference = std::get_if<ast::Reference>(&test.form);
  Proof proof;
  if (table_.kind(type) == TypeKind::Predicate) {
    const TypeId tested = table_.node(type).children[0];
    proof = {tested, table_.complement(tested)};
  } else if (const Builtin* builtin = library_.builtin(test)) {
    const auto [if_true, if_false] = Library::proof(*builtin, position);
    proof = {if_true, if_false};
  } else if (reference != nullptr) {
    proof = constructor_proof(*reference->variable, subject);
  }
  return proof;
}

// The `where` that a true result of the test proves, or else `any`.
TypeId Typer::refinement_by(const Node& test) {
  const auto* reference = std::get_if<ast::Reference>(&test.form);
  const auto* primitive = std::get_if<ast::Primitive>(&test.form);
  const auto found = std::ranges::find_if(module_.refinements, [&](TypeId refinement) {
    const TypeNode& where = table_.node(refinement);
    return reference != nullptr ? where.binding == reference->variable
                                : primitive != nullptr && where.binding == nullptr &&
                                      where.label == prim_info(primitive->prim).name;
  });
  return found == module_.refinements.end() ? kAnyType : *found;
}

Typer::Outcomes Typer::call_outcomes(const Call& call, TypeId callee) {
  Outcomes outcomes = both_ways();
  const std::string_view name = call.builtin != nullptr ? call.builtin->name : "";
  for (size_t i = 0; i < call.args.size(); ++i) {
    const Variable* subject = subject_of(*call.args[i].node);
    if (subject == nullptr) continue;
    if ((name == "eq?" || name == "eqv?" || name == "equal?") && call.args.size() == 2) {
      const auto* constant = std::get_if<ast::Constant>(&call.args[1 - i].node->form);
      if (constant == nullptr) continue;
      const TypeBits atom = table_.atoms(library_.constant(x_.datums[constant->datum]));
      narrow(outcomes, subject, TypeId::of(atom), TypeId::of(types::Any & ~(atom & kSingletons)));
    } else {
      const Proof proof = proof_of(call.callee, callee, i, type_of(subject));
      narrow(outcomes, subject, proof.if_true, proof.if_false);
    }
    if (call.args.size() == 1) narrow(outcomes, subject, refinement_by(call.callee), kAnyType);
  }
  return outcomes;
}

// `filter`, `remove`, `partition` or `find`, if its test is a name that proves something.
std::optional<TypeId> Typer::apply_selection(Call& call, const Want& want) {
  const Node& test = *call.args[0].node;
  const Builtin* builtin = library_.builtin(test);
  const Variable* variable = subject_of(test);
  if (builtin == nullptr && variable == nullptr) return std::nullopt;
  const auto proof_on = [&](TypeId subject) -> Proof {
    if (builtin != nullptr && (builtin->name == "identity" || builtin->name == "values")) {
      return {TypeId::of(types::Any & ~types::False), TypeId::of(types::False)};
    }
    return proof_of(test, builtin != nullptr ? builtin->type : type_of(variable), 0, subject);
  };
  const TypeId refinement = refinement_by(test);
  if (proof_on(kAnyType).if_true == kAnyType && refinement == kAnyType) return std::nullopt;
  pass(call, 1, table_.list_of(kAnyType));
  const TypeId items = bounds_.settle(*call.args[1].type);
  const TypeId item = is_unknown(table_, items) ? unknown_ : table_.list_element(items);
  pass(call, 0, table_.arrow({.required = {item}, .effects = effects_}));
  const Proof proof = proof_on(item);
  const auto part = [&](TypeId proven) {
    return is_unknown(table_, item) ? unknown_ : table_.refine(item, proven);
  };
  const TypeId kept = part(table_.refine(proof.if_true, refinement));
  const std::string_view name = call.builtin->name;
  if (name == "find") {
    if (is_unknown(table_, kept)) return conclude(call.node, kept, want);
    return conclude(call.node, obtain(call.node, table_.maybe(kept), {}), want);
  }
  const std::vector lists{table_.list_of(kept), table_.list_of(part(proof.if_false))};
  const TypeId result =
      name == "partition" ? table_.values(lists) : lists[name == "remove" ? 1 : 0];
  return conclude(call.node, result, want);
}

}  // namespace jird::typing
