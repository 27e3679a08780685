// `cases`, on data types and on variants.
#include <fmt/format.h>

#include <algorithm>
#include <utility>

#include "frontend/types/binders.h"
#include "frontend/types/rows.h"
#include "frontend/types/type_store.h"
#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;

constexpr SourceError<std::string> kMissingCases{"missing-case",
                                                 "this `cases` has no clause for {}"};
constexpr SourceError<std::string> kNeedsElse{
    "missing-else", "{} may have other labels, so this `cases` needs `else`"};
constexpr SourceError<std::string, std::string> kForeignClause{
    "foreign-clause", "`{}` does not make a value of type {}"};

// Whether a type variable has a say in the outer shape.
bool has_open_shape(const TypeTable& table, TypeId type) {
  return std::ranges::any_of(table.members(type), [&](TypeId member) {
    const Kind kind = table.kind(member);
    const bool is_row = kind == Kind::Record || kind == Kind::Variant;
    return kind == Kind::Apply ||
           table.kind(is_row ? table.node(member).children.back() : member) == Kind::Variable;
  });
}

bool is_else(const TypedNode::Clause& clause) {
  return clause.member == nullptr && clause.label.empty();
}

}  // namespace

// Adds the equations under which a constructor's index is the argument of the subject's type, and
// returns whether there are any such. The variables of the constructor are replaced first.
bool Typer::assume_equal(TypeId index, TypeId argument, TypeList own) {
  index = assuming(index);
  argument = assuming(argument);
  if (index == argument) return true;
  const auto replace = [&](TypeId variable, TypeId type) {
    if (any_variable(table_, type, [&](TypeId other) { return other == variable; })) return false;
    for (TypeId& earlier : equals_)
      earlier = table_.substitute(earlier, {&variable, 1}, {&type, 1});
    equated_.push_back(variable);
    equals_.push_back(type);
    return true;
  };
  const auto is_rigid = [&](TypeId type) {
    return table_.kind(type) == Kind::Variable && !bounds_.is_flexible(type);
  };
  if (std::ranges::count(own, index) != 0) return replace(index, argument);
  if (is_unknown(table_, argument) || bounds_.is_flexible(argument)) {
    any_variable(table_, index, [&](TypeId variable) { return !replace(variable, unknown_); });
    return is_unknown(table_, argument) || bounds_.equate(assuming(index), argument);
  }
  if (is_rigid(argument)) return replace(argument, index);
  if (is_rigid(index)) return replace(index, argument);
  if (index.is_atoms() || table_.kind(index) != table_.kind(argument)) return false;
  const TypeNode& left = table_.node(index);
  const TypeNode& right = table_.node(argument);
  return left.label == right.label && left.binding == right.binding &&
         std::ranges::equal(left.children, right.children,
                            [&](TypeId a, TypeId b) { return assume_equal(a, b, own); });
}

TypeId Typer::check_data_cases(Node& node, const TypedNode& form, TypeId subject,
                               const Want& want) {
  const Variable* owner =
      table_.kind(subject) == Kind::Named && table_.node(subject).binding != nullptr
          ? table_.node(subject).binding
          : data_type_of(x_, *form.clauses[0].member);
  const Declaration data = declaration_of(table_, owner).value();
  if (table_.kind(subject) != Kind::Named || table_.node(subject).binding != owner) {
    const TypeId first = bounds_.next_variable();
    const bool has_parameters = table_.kind(data.type) == Kind::Lambda;
    std::vector<TypeId> arguments(has_parameters ? binder_count(table_.node(data.type)) : 0);
    for (TypeId& argument : arguments) argument = bounds_.new_variable();
    const TypeId whole = has_parameters ? table_.open(data.type, arguments) : data.type;
    if (!bounds_.subtype(subject, whole)) {
      report_mismatch(form.operands[0]->span, subject, whole, nullptr);
      bounds_.subtype(unknown_, whole);
    }
    // Without `else`, the clauses are that check.
    const bool needs_check = is_unknown(table_, subject) && is_else(form.clauses.back());
    subject = bounds_.resolve(whole, first);
    if (needs_check) obtain(*form.operands[0], subject, {});
  }
  const std::vector<TypeId> outer_equated = equated_;
  const std::vector<TypeId> outer_equals = equals_;
  const Givens outer_givens = solver_.givens;
  // Gives the constructor's own variables and fields, or nothing if it cannot have made the
  // subject.
  const auto enter = [&](const Variable& constructor, std::vector<TypeId>& own) {
    own = variables_of(table_, *constructor.sig);
    std::optional<ArrowType> arrow =
        table_.as_arrow(open_scheme(table_, *constructor.sig, own).body);
    const auto are_equal = [&](TypeId a, TypeId b) { return assume_equal(a, b, own); };
    if (!std::ranges::equal(table_.node(arrow->result).children, table_.node(subject).children,
                            are_equal))
      arrow.reset();
    return arrow;
  };
  const auto leave = [&] {
    equated_ = outer_equated;
    equals_ = outer_equals;
    solver_.givens = outer_givens;
  };
  const Facts before = facts_;
  Branches branches;
  std::vector<TypeId> own;
  for (const Clause& clause : form.clauses) {
    facts_ = before;
    if (is_else(clause)) {
      add_branch(branches, check(*clause.body, want), node.span);
      return join_branches(std::move(branches));
    }
    if (std::ranges::count(data.members, clause.member) == 0) {
      report(kForeignClause, clause.span,
             clause.member != nullptr ? clause.member->name : clause.label + ':', show(subject));
      continue;
    }
    const Checkpoint start = checkpoint();
    if (const std::optional<ArrowType> arrow = enter(*clause.member, own)) {
      std::vector<TypeId> fields;
      for (const TypeId field : arrow->required) fields.push_back(assuming(field));
      std::vector<Given> givens = *outer_givens;
      for (Given& given : givens) given.constraint = assuming(given.constraint);
      solver_.givens = std::make_shared<const std::vector<Given>>(std::move(givens));
      TypeId result = check_with(clause.variables, fields, *clause.body, want);
      for (size_t i = 0; i < fields.size(); ++i) {
        // The constructor has checked the outer shape that it knew.
        if (has_open_shape(table_, arrow->required[i])) {
          check_on_entry(*clause.body, clause.variables[i], fields[i]);
        }
      }
      const auto is_own = [&](TypeId variable) { return std::ranges::count(own, variable) != 0; };
      const bool is_local =
          !std::ranges::all_of(std::span(equated_).subspan(outer_equated.size()), is_own) ||
          any_variable(table_, result, is_own);
      if (want.type && is_local && result != kNeverType) result = *want.type;
      leave();
      add_branch(branches, escapes(start, own, result, clause.span) ? unknown_ : result, node.span);
    }
    leave();
  }
  std::vector<std::string> missing;
  for (const Variable* constructor : data.members) {
    if (!constructor->sig || std::ranges::count(form.clauses, constructor, &Clause::member) != 0)
      continue;
    const size_t mark = bounds_.mark();
    if (enter(*constructor, own)) missing.push_back('`' + constructor->name + '`');
    bounds_.undo(mark);
    leave();
  }
  if (!missing.empty())
    report(kMissingCases, node.span, fmt::format("{}", fmt::join(missing, ", ")));
  return join_branches(std::move(branches));
}

TypeId Typer::check_variant_cases(Node& node, const TypedNode& form, TypeId subject,
                                  const Want& want) {
  const bool has_else = !form.clauses.empty() && is_else(form.clauses.back());
  const auto is_variant = [&](TypeId member) { return table_.kind(member) == Kind::Variant; };
  Row row;
  TypeId absent = kNeverType;  // the value of a label that the row does not name
  if (std::ranges::all_of(table_.members(subject), is_variant)) {
    for (const TypeId member : table_.members(subject)) {
      const Row part = row_of(table_, member);
      for (const auto& [label, type] : part.fields)
        row.fields[label] = table_.join(row.fields[label], type);
      const TypeId tail =
          bounds_.is_flexible(part.tail) && !has_else && bounds_.subtype(part.tail, kNeverType)
              ? kNeverType
              : part.tail;
      if (tail != kNeverType)
        row.tail = row.tail == kNeverType || row.tail == tail ? tail : kAnyType;
    }
    if (row.tail != kNeverType) absent = kAnyType;
  } else {
    const TypeId first = bounds_.next_variable();
    Row wanted{.tail = has_else ? kAnyType : kNeverType};
    for (const Clause& clause : form.clauses) {
      if (!clause.label.empty()) wanted.fields[clause.label] = bounds_.new_variable();
    }
    const TypeId whole = make_row(table_, Kind::Variant, wanted);
    if (!bounds_.subtype(subject, whole)) {
      report_mismatch(form.operands[0]->span, subject, whole, nullptr);
      bounds_.subtype(unknown_, whole);
    }
    row = std::move(wanted);
    for (auto& [label, type] : row.fields) type = bounds_.resolve(type, first);
    if (is_unknown(table_, subject) && has_else && !row.fields.empty()) {
      obtain(*form.operands[0], make_row(table_, Kind::Variant, row), {});
    }
  }
  const Facts before = facts_;
  Branches branches;
  for (const Clause& clause : form.clauses) {
    facts_ = before;
    if (clause.member != nullptr) {
      report(kForeignClause, clause.span, clause.member->name, show(subject));
    } else if (is_else(clause)) {
      const Variable* variable = subject_of(*form.operands[0]);
      if (variable != nullptr && !is_unknown(table_, subject) && !linear_.contains(variable)) {
        facts_.narrowed[variable] = make_row(table_, Kind::Variant, row);
      }
      add_branch(branches, check(*clause.body, want), node.span);
    } else {
      const TypeId value = row.field(clause.label).value_or(absent);
      row.fields.erase(clause.label);
      add_branch(branches, check_with(clause.variables, {&value, 1}, *clause.body, want),
                 node.span);
      check_on_entry(*clause.body, clause.variables[0], value);
    }
  }
  std::vector<std::string> missing;
  missing.reserve(row.fields.size());
  for (const auto& [label, type] : row.fields) missing.push_back('`' + label + ":`");
  if (!has_else && !missing.empty())
    report(kMissingCases, node.span, fmt::format("{}", fmt::join(missing, ", ")));
  if (!has_else && row.tail != kNeverType) report(kNeedsElse, node.span, show(subject));
  const TypeId result = join_branches(std::move(branches));
  facts_.narrowed = before.narrowed;
  return result;
}

TypeId Typer::check_cases(Node& node, const TypedNode& form, const Want& want) {
  Node& operand = *form.operands[0];
  TypeId subject = without_grade(bounds_.settle(instantiate(operand, infer(operand))));
  for (Kind kind = table_.kind(subject);
       kind == Kind::Mu || kind == Kind::Cap || kind == Kind::Where; kind = table_.kind(subject)) {
    subject = kind == Kind::Mu ? unfold(table_, subject) : table_.node(subject).children[0];
  }
  const bool is_data =
      (table_.kind(subject) == Kind::Named && table_.node(subject).binding != nullptr) ||
      (table_.kind(subject) != Kind::Variant && !form.clauses.empty() &&
       form.clauses[0].member != nullptr);
  return is_data ? check_data_cases(node, form, subject, want)
                 : check_variant_cases(node, form, subject, want);
}

}  // namespace jird::typing
