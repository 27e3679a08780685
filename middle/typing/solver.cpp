#include "middle/typing/solver.h"

#include <algorithm>

#include "frontend/types/binders.h"
#include "frontend/types/rows.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;
using State = Wanted::State;

constexpr size_t kMaxInstanceDepth = 64;
constexpr size_t kMaxWanted = 100'000;

using Labels = std::set<std::pair<TypeId, std::string>>;

void add_labels_beside_rows(const TypeTable& table, TypeId type, Labels& labels) {
  for_each_node(table, type, [&](TypeId, const TypeNode& node) {
    if (node.kind != Kind::Record && node.kind != Kind::Variant) return;
    const Row row = row_of(table, node);
    if (table.kind(row.tail) != Kind::Variable) return;
    for (const auto& [label, field] : row.fields) labels.emplace(row.tail, label);
  });
}

// A quick test, since opening each instance's head would make a module take quadratic time.
bool is_for_other_data(const TypeTable& table, const Declaration& instance, TypeId type) {
  const TypeId head = table.node(without_quantifiers(table, instance.type)).children[0];
  return table.kind(head) == Kind::Named && table.kind(type) == Kind::Named &&
         table.node(head).binding != table.node(type).binding;
}

}  // namespace

TypeId without_quantifiers(const TypeTable& table, TypeId type) {
  while (table.kind(type) == Kind::Forall || table.kind(type) == Kind::Qualified) {
    type = table.node(type).children.back();
  }
  return type;
}

std::optional<ArrowType> arrow_in(const TypeTable& table, TypeId type) {
  return table.as_arrow(without_quantifiers(table, type));
}

std::vector<TypeId> variables_of(TypeTable& table, TypeId type) {
  return table.kind(type) == Kind::Forall ? table.variables_for(type) : std::vector<TypeId>{};
}

Scheme open_scheme(TypeTable& table, TypeId type, TypeList variables) {
  const bool is_forall = table.kind(type) == Kind::Forall;
  if (table.kind(is_forall ? table.node(type).children.back() : type) != Kind::Qualified) {
    return {{}, is_forall ? table.open(type, variables) : type};
  }
  // By their text under standard names, which is the same in every compilation.
  const std::vector<TypeId> standard = variables_of(table, type);
  std::vector<TypeId> parts = table.node(is_forall ? table.open(type, standard) : type).children;
  std::ranges::sort(parts.begin(), parts.end() - 1, {},
                    [&](TypeId constraint) { return table.print(constraint); });
  for (TypeId& part : parts) part = table.substitute(part, standard, variables);
  return {{parts.begin(), parts.end() - 1}, parts.back()};
}

TypeId class_constraint(TypeTable& table, ast::Variable* type_class, TypeId argument) {
  return table.make({Kind::Named, {argument}, type_class->name, type_class});
}

bool heads_overlap(TypeTable& table, TypeId a, TypeId b) {
  const auto overlap = [&](TypeId x, TypeId y) { return heads_overlap(table, x, y); };
  if (table.kind(b) == Kind::Or || table.kind(b) == Kind::Variable) std::swap(a, b);
  if (table.kind(a) == Kind::Or || table.kind(a) == Kind::Variable) {
    return std::ranges::any_of(table.node(a).children, [&](TypeId x) { return overlap(x, b); });
  }
  if (table.kind(a) == Kind::Lambda && table.kind(b) == Kind::Lambda) {
    return overlap(table.open(a, table.variables_for(a)), table.open(b, table.variables_for(b)));
  }
  if (table.kind(b) == Kind::Named) std::swap(a, b);
  const Kind kind = table.kind(a);
  if (kind == table.kind(b) && (kind == Kind::Named || kind == Kind::Pair || kind == Kind::Box)) {
    return table.node(a).binding == table.node(b).binding &&
           std::ranges::equal(table.node(a).children, table.node(b).children, overlap);
  }
  if (kind == Kind::Named) return (table.whole_atoms(b) & table.atoms(a)) != 0;
  return table.overlaps(table.erase(a), table.erase(b));
}

void Solver::add_given(std::vector<Given>& all, TypeId constraint, const Variables& methods) {
  all.push_back({constraint, methods});
  const TypeNode& node = table_.node(constraint);
  auto next = methods.begin();
  for (const Variables supers = declaration_of(table_, node.binding).value().helpers;
       ast::Variable * super : supers) {
    const auto end = next + static_cast<ptrdiff_t>(dictionary_size(table_, super));
    add_given(all, class_constraint(table_, super, node.children[0]), {next, end});
    next = end;
  }
}

Variables Solver::assume(const Scheme& scheme,
                         const std::function<ast::Variable*()>& new_variable) {
  add_labels_beside_rows(table_, scheme.body, lacking_);
  std::vector<Given> all = *givens;
  Variables parameters;
  for (const TypeId constraint : scheme.constraints) {
    const TypeNode& node = table_.node(constraint);
    if (node.kind == Kind::Lacks) {
      lacking_.emplace(node.children[0], node.label);
      continue;
    }
    Variables methods(dictionary_size(table_, node.binding));
    std::ranges::generate(methods, new_variable);
    add_given(all, constraint, methods);
    parameters.insert(parameters.end(), methods.begin(), methods.end());
  }
  givens = std::make_shared<const std::vector<Given>>(std::move(all));
  return parameters;
}

size_t Solver::want(TypeId constraint, Span span) {
  wanted.push_back({constraint, span, givens});
  return wanted.size() - 1;
}

void Solver::want_implied_lacks(TypeId type, Span span) {
  Labels all;
  add_labels_beside_rows(table_, type, all);
  if (all.empty()) return;
  Labels excluded;
  const ArrowType arrow = table_.as_arrow(type).value_or(ArrowType{});
  for (const TypeId parameter : arrow.required) {
    add_labels_beside_rows(table_, parameter, excluded);
  }
  for (const auto& lack : all) {
    if (bounds_.is_flexible(lack.first) && !excluded.contains(lack)) {
      want(table_.intern({Kind::Lacks, {lack.first}, lack.second}), span);
    }
  }
}

// What selects the instance. It is `?` if only that is known.
std::optional<TypeId> Solver::known_argument(TypeId argument, bool uses_upper) {
  if (!bounds_.is_flexible(argument)) return argument;
  if (const std::optional<TypeId> lower = bounds_.lower_bound(argument)) {
    std::vector<TypeId> members = table_.members(*lower);
    std::erase_if(members, [&](TypeId member) { return is_unknown(table_, member); });
    if (!members.empty()) return table_.join(members);
    return uses_upper ? std::optional(table_.unknown()) : std::nullopt;
  }
  if (!uses_upper) return std::nullopt;
  if (const std::optional<TypeId> upper = bounds_.upper_bound(argument)) return upper;
  const bool is_empty = std::ranges::count(bounds_.bounds_of(argument)->lower, kNeverType) != 0;
  return is_empty ? std::optional(kNeverType) : std::nullopt;
}

bool Solver::widen_to(TypeId argument, TypeId known, TypeId head) {
  const size_t mark = bounds_.mark();
  if (bounds_.subtype(known, head) &&
      (!bounds_.is_flexible(argument) || bounds_.equate(argument, head))) {
    return true;
  }
  bounds_.undo(mark);
  return false;
}

void Solver::use_instance(size_t position, const Declaration& instance, const Scheme& scheme) {
  const auto add = [&](TypeId constraint) {
    const Wanted& outer = wanted[position];
    wanted.push_back({constraint, outer.span, outer.givens, outer.depth + 1});
    return wanted.size() - 1;
  };
  std::vector<size_t> context;
  std::vector<size_t> supers;
  context.reserve(scheme.constraints.size());
  for (const TypeId constraint : scheme.constraints) context.push_back(add(constraint));
  const Declaration type_class = declaration_of(table_, instance.helpers[0]).value();
  for (ast::Variable* super : type_class.helpers) {
    supers.push_back(add(class_constraint(table_, super, table_.node(scheme.body).children[0])));
  }
  Wanted& one = wanted[position];
  one.state = State::Solved;
  one.methods = instance.members;
  one.context = std::move(context);
  one.supers = std::move(supers);
}

void Solver::solve_class(size_t position, bool uses_upper) {
  Wanted& one = wanted[position];
  const TypeNode& node = table_.node(one.constraint);
  const TypeId argument = node.children[0];
  const std::optional<TypeId> known = known_argument(argument, uses_upper);
  if (!known) return;
  one.state = State::Missing;
  if (is_unknown(table_, *known)) one.state = State::AtUnknown;
  if (one.depth > kMaxInstanceDepth || (one.depth > 0 && wanted.size() > kMaxWanted)) {
    one.state = State::Endless;
  }
  if (one.state != State::Missing) return;
  for (const Given& given : *one.givens) {
    const TypeNode& other = table_.node(given.constraint);
    if (other.binding == node.binding && widen_to(argument, *known, other.children[0])) {
      one.state = State::Solved;
      one.methods = given.methods;
      return;
    }
  }
  for (const Declaration& instance : instances_()) {
    if (instance.helpers[0] != node.binding || is_for_other_data(table_, instance, *known))
      continue;
    const std::vector<TypeId> variables = variables_of(table_, instance.type);
    bounds_.adopt(variables);
    const Scheme scheme = open_scheme(table_, instance.type, variables);
    if (widen_to(argument, *known, table_.node(scheme.body).children[0])) {
      use_instance(position, instance, scheme);
      return;
    }
  }
  one.constraint = class_constraint(table_, node.binding, *known);
}

void Solver::solve_lacks(Wanted& one) {
  const TypeNode& node = table_.node(one.constraint);
  State state = State::Solved;
  for (std::vector<TypeId> rows{node.children[0]}; !rows.empty();) {
    const TypeId next = rows.back();
    rows.pop_back();
    const Kind kind = table_.kind(next);
    if (kind == Kind::Or) {
      rows.insert(rows.end(), table_.node(next).children.begin(), table_.node(next).children.end());
    } else if (kind == Kind::Record || kind == Kind::Variant) {
      const Row row = row_of(table_, next);
      if (row.field(node.label)) state = State::Missing;
      if (kind == Kind::Record || row.tail != kAnyType) rows.push_back(row.tail);
    } else if (!bounds_.is_flexible(next)) {
      const bool lacks =
          next == kNeverType || kind == Kind::Unknown || lacking_.contains({next, node.label});
      if (!lacks) state = State::Missing;
    } else if (const std::optional<TypeId> held = bounds_.lower_bound(next)) {
      rows.push_back(*held);
    } else if (state == State::Solved) {
      state = State::Open;
      one.constraint = table_.intern({Kind::Lacks, {next}, node.label});
    }
  }
  one.state = state;
}

void Solver::solve(size_t first, bool is_final) {
  const auto pass = [&](bool uses_upper) {
    bool has_moved = false;
    for (size_t i = first; i < wanted.size(); ++i) {
      if (wanted[i].state != State::Open) continue;
      if (table_.kind(wanted[i].constraint) == Kind::Lacks) {
        solve_lacks(wanted[i]);
      } else {
        solve_class(i, uses_upper);
      }
      has_moved = has_moved || wanted[i].state != State::Open;
    }
    return has_moved;
  };
  for (bool has_moved = true; has_moved;) has_moved = pass(false) || (is_final && pass(true));
}

TypeSet Solver::waiting_variables(size_t first) {
  TypeSet variables;
  for (size_t i = first; i < wanted.size(); ++i) {
    if (wanted[i].state != State::Open || table_.kind(wanted[i].constraint) == Kind::Lacks)
      continue;
    any_variable(table_, wanted[i].constraint, [&](TypeId variable) {
      variables.insert(variable);
      return false;
    });
  }
  return variables;
}

void Solver::add_evidence(size_t position, std::vector<Method>& methods) const {
  const Wanted& one = wanted[position];
  for (const size_t super : one.supers) add_evidence(super, methods);
  std::vector<Method> context;
  for (const size_t part : one.context) add_evidence(part, context);
  for (ast::Variable* method : one.methods) methods.push_back({method, context});
}

}  // namespace jird::typing
