// Variables and branches, and what each path knows.
#include <algorithm>
#include <utility>

#include "frontend/typed/signed_values.h"
#include "frontend/typed/type_test.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr size_t kMaxSteps = 2'000'000;
constexpr uint32_t kMaxInferredSize = 20'000;
constexpr TypeId kFalse = TypeId::of(types::False);
constexpr TypeId kNotFalse = TypeId::of(types::Any & ~types::False);
constexpr TypeId kVoid = TypeId::of(types::Void);

constexpr SourceError<std::string> kUsedTwice{"linear-used-twice",
                                              "`{}` is linear, but is used a second time here"};
constexpr SourceError<std::string> kUsedOnSomePaths{
    "linear-on-some-paths", "`{}` is linear, but only some of these branches use it"};
constexpr SourceError<std::string> kQualifiedArm{
    "qualified-arm", "the class constraints in {} must stand outside the `and`"};

}  // namespace

TypeId Typer::check(Node& node, Want want) {
  if (++steps_ > kMaxSteps) throw TypeFault{"this code takes too long to check"};
  if (node.span) place_ = node.span;
  if (want.type) {
    want.type = assuming(*want.type);
    const Kind kind = table_.kind(*want.type);
    const auto is_qualified = [&](TypeId arm) { return takes_dictionaries(table_, arm); };
    if (kind == Kind::And && std::ranges::any_of(table_.arms(*want.type), is_qualified)) {
      report(kQualifiedArm, node.span, show(*want.type));
      return conclude(node, unknown_, {.outcomes = want.outcomes});
    }
    if (kind == Kind::Forall || kind == Kind::Qualified) {
      return conclude(node, check_scheme(node, *want.type, want), {.outcomes = want.outcomes});
    }
  }
  if (const TypedNode* form = form_of(node)) return check_form(node, *form, want);
  if (is_procedure(node)) return check_procedure(node, want);
  if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    std::optional<TypeId> type = check_loop_part(node, *scope, want);
    if (!type) type = check_label(node, *scope, want);
    return type ? *type : check_scope(*scope, want);
  }
  if (std::holds_alternative<ast::If>(node.form)) return check_if(node, want);
  if (std::holds_alternative<ast::Call>(node.form)) return check_call(node, want);
  if (const auto* constant = std::get_if<ast::Constant>(&node.form)) {
    return conclude(node, library_.constant(x_.datums[constant->datum]), want);
  }
  if (const auto* assign = std::get_if<ast::Assign>(&node.form)) {
    const Variable& variable = *assign->variable;
    const Origin origin{variable.span, fmt::format("the `sig` of `{}`", variable.name)};
    check(*assign->value, {variable.sig.value_or(unknown_), variable.sig ? &origin : nullptr, false,
                           nullptr, true});
    return conclude(node, kVoid, want);
  }
  if (const auto* contract = std::get_if<ast::Check>(&node.form)) {
    infer(*contract->value);
    Outcomes passed = both_ways();
    narrow(passed, subject_of(*contract->value), TypeId::of(contract->type), kAnyType);
    if (passed.yes) facts_ = std::move(*passed.yes);
    return conclude(node, kVoid, want);
  }
  return check_reference(node, want);
}

// The type of a constant, with each refinement that it is known to have.
TypeId Typer::refine_constant(const Node& node, TypeId type) {
  const auto* constant = std::get_if<ast::Constant>(&node.form);
  if (constant == nullptr || module_.refinements.empty()) return type;
  if (const Value value = x_.datums[constant->datum];
      table_.kind(type) == Kind::Pair && jird_is_pair(value)) {
    const Node* first = at(node).constant(JIRD_CAR(value));
    const Node* rest = at(node).constant(JIRD_CDR(value));
    const std::vector<TypeId>& parts = table_.node(type).children;
    type = table_.pair(refine_constant(*first, parts[0]), refine_constant(*rest, parts[1]));
  }
  for (const TypeId refinement : module_.refinements) {
    TypeNode where = table_.node(refinement);
    where.children = {type};
    if (library_.accepts(where, constant->datum)) type = table_.make(std::move(where));
  }
  return type;
}

// Every form that has no branches ends here.
TypeId Typer::conclude(Node& node, TypeId found, const Want& want, std::optional<Outcomes> known) {
  if (table_.store().facts(found).size > kMaxInferredSize) {
    throw TypeFault{"the type of this expression is too large"};
  }
  if (want.type || takes_dictionaries(table_, found)) found = instantiate(node, found);
  if (want.type && !bounds_.subtype(found, *want.type)) {
    const TypeId refined = refine_constant(node, found);
    const bool fits = refined != found && bounds_.subtype(refined, *want.type);
    if (!fits) report_mismatch(node.span, found, *want.type, want.origin);
    found = fits ? refined : unknown_;
  } else if (want.type && !want.is_checked && is_unknown(table_, found)) {
    obtain(node, *want.type, want);
  }
  if (want.outcomes == nullptr) return found;
  const Outcomes own = known ? std::move(*known) : both_ways();
  const TypeBits atoms = table_.atoms(found);
  if (own.yes && (atoms & ~types::False) != 0) unite(want.outcomes->yes, *own.yes);
  if (own.no && (atoms & types::False) != 0) unite(want.outcomes->no, *own.no);
  want.outcomes->is_refuted |= own.is_refuted;
  return found;
}

// For a value that only types vouch for: it gets a first-order check.
TypeId Typer::obtain(Node& node, TypeId type, const Want& want) {
  if (!want.is_tail && guard_) {
    edit([this, &node, type, guard = *guard_] {
      check_value(x_, node, type, "this value", guard_test(at(node), guard));
    });
  }
  return type;
}

void Typer::check_on_entry(Node& body, Variable* variable, TypeId type) {
  // A `never` is bound only by a clause that cannot be chosen.
  if (!guard_ || type == kNeverType) return;
  edit([this, &body, variable, type, guard = *guard_] {
    const Builder make(x_.nodes, x_.datums, variable->span ? variable->span : body.span);
    if (Node* test = jird::check_shape(x_, make, variable, type, variable->name)) {
      if (Node* condition = guard_test(make, guard)) {
        test = make.branch(condition, test, make.unspecified());
      }
      body.form = make.let({{nullptr, test}}, displace(x_, body))->form;
      body.claim = nullptr;
    }
  });
}

TypeId Typer::type_of(const Variable* variable) {
  if (const auto alias = aliases_.find(variable); alias != aliases_.end()) variable = alias->second;
  if (const auto known = facts_.narrowed.find(variable); known != facts_.narrowed.end()) {
    return assuming(known->second);
  }
  if (variable->sig) return assuming(*variable->sig);
  if (const auto local = types_.find(variable); local != types_.end())
    return assuming(local->second);
  return library_.class_procedure(*variable).value_or(unknown_);
}

// The variable that a test of this node says something about, or null.
const ast::Variable* Typer::subject_of(const Node& node) {
  const auto* reference = std::get_if<ast::Reference>(&node.form);
  if (reference == nullptr || reference->variable->assigned) return nullptr;
  const auto alias = aliases_.find(reference->variable);
  return alias != aliases_.end() ? alias->second : reference->variable;
}

void Typer::narrow(Outcomes& outcomes, const Variable* variable, TypeId if_true, TypeId if_false) {
  if (variable == nullptr) return;
  const TypeId declared = type_of(variable);
  if (table_.kind(declared) == Kind::Unknown || table_.kind(declared) == Kind::Forall ||
      is_linear(declared)) {
    return;
  }
  for (const auto& [facts, proven] :
       {std::pair(&outcomes.yes, if_true), {&outcomes.no, if_false}}) {
    if (!*facts || proven == kAnyType) continue;
    TypeId& type = (*facts)->narrowed.try_emplace(variable, declared).first->second;
    type = table_.refine(assuming(type), proven);
    if (type != kNeverType) continue;
    facts->reset();
    outcomes.is_refuted = true;
  }
}

void Typer::unite(std::optional<Facts>& into, const Facts& more) {
  if (!into) {
    into = more;
    return;
  }
  std::erase_if(into->narrowed,
                [&](const auto& entry) { return !more.narrowed.contains(entry.first); });
  for (auto& [variable, type] : into->narrowed)
    type = table_.join(type, more.narrowed.at(variable));
  into->used.insert(more.used.begin(), more.used.end());
}

// The branch has just been checked.
void Typer::add_branch(Branches& branches, TypeId type, Span span) {
  if (type == kNeverType) return;
  branches.type =
      branches.type == unknown_ || type == unknown_ ? unknown_ : table_.join(branches.type, type);
  add_path(branches.facts, span);
}

// The current path meets the others.
void Typer::add_path(std::optional<Facts>& others, Span span) {
  for (const Variable* variable : linear_) {
    if (others && others->used.contains(variable) != facts_.used.contains(variable)) {
      report(kUsedOnSomePaths, span, variable->name);
    }
  }
  unite(others, facts_);
}

TypeId Typer::join_branches(Branches branches) {
  if (branches.facts) facts_ = std::move(*branches.facts);
  return branches.type;
}

TypeId Typer::check_reference(Node& node, const Want& want) {
  if (const Builtin* builtin = library_.builtin(node)) return conclude(node, builtin->type, want);
  const Variable* variable = std::get<ast::Reference>(node.form).variable;
  if (declaration_of(table_, variable)) report(kNotAValue, node.span, variable->name);
  TypeId type = type_of(variable);
  if (linear_.contains(variable) && !facts_.used.insert(variable).second) {
    report(kUsedTwice, node.span, variable->name);
  }
  if (want.outcomes == nullptr) return conclude(node, type, want);
  Outcomes own = both_ways();
  narrow(own, subject_of(node), kNotFalse, kFalse);
  if (const auto held = conditions_.find(variable); held != conditions_.end()) {
    const Outcomes& test = held->second;
    own.is_refuted |= test.is_refuted;
    if (!test.yes) own.yes.reset();
    if (!test.no) own.no.reset();
    const Facts yes = test.yes.value_or(Facts{});
    const Facts no = test.no.value_or(Facts{});
    for (const auto& [other, proven] : yes.narrowed) narrow(own, other, proven, kAnyType);
    for (const auto& [other, proven] : no.narrowed) narrow(own, other, kAnyType, proven);
  }
  return conclude(node, type, want, std::move(own));
}

TypeId Typer::check_if(Node& node, const Want& want) {
  const ast::If& choice = std::get<ast::If>(node.form);
  if (x_.state<TypedForms>().questions.contains(choice.test)) return check_typecase(node, want);
  Outcomes test;
  check(*choice.test, {.type = kAnyType, .outcomes = &test});
  const Facts before = facts_;
  Branches branches;
  for (const auto& [branch, facts] :
       {std::pair(choice.consequent, &test.yes), {choice.alternative, &test.no}}) {
    if (!*facts && test.is_refuted) {
      if (want.outcomes != nullptr) want.outcomes->is_refuted = true;
      continue;
    }
    facts_ = facts->value_or(before);
    add_branch(branches, check(*branch, want), node.span);
  }
  return join_branches(std::move(branches));
}

bool Typer::is_linear(TypeId type) {
  return (table_.store().facts(type).may & kGradedAtom) != 0 && table_.kind(type) != Kind::Unused;
}

TypeId Typer::without_grade(TypeId type) {
  return table_.kind(type) == Kind::Linear ? table_.node(type).children[0] : type;
}

}  // namespace jird::typing
