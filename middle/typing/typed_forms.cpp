// `the`, existentials, capabilities, rows and `compiler-typecase`.
#include <algorithm>
#include <utility>

#include "frontend/typed/questions.h"
#include "frontend/types/emptiness.h"
#include "frontend/types/rows.h"
#include "middle/typing/typer.h"
#include "runtime/text/string.h"

namespace jird::typing {
namespace {

using Kind = TypeKind;
using Form = TypedNode::Kind;

constexpr SourceError<size_t> kPackWithoutType{
    "pack-without-type",
    "`pack` must be checked against an `exists` of {} variable(s); give one with `the`"};
constexpr SourceError<size_t, std::string> kNotPacked{
    "not-existential", "expected an `exists` of {} variable(s), but found {}"};
constexpr SourceError<std::string, std::string> kMissingLabel{"missing-label",
                                                              "there is no label `{}:` in {}"};
constexpr SourceError<std::string> kNoClause{"no-typecase-clause", "no clause covers the type {}"};

}  // namespace

const TypedNode* Typer::form_of(const Node& node) {
  if (!std::holds_alternative<ast::Scope>(node.form)) return nullptr;
  const auto& all = x_.state<TypedNodes>().all;
  const auto found = all.find(&node);
  return found == all.end() ? nullptr : &found->second;
}

TypeId Typer::check_pack(Node& node, const TypedNode& form, const Want& want) {
  const TypeId expected = expected_type(want);
  for (TypeId member : table_.members(expected)) {
    if (table_.kind(member) == Kind::Mu) member = unfold(table_, member);
    if (table_.kind(member) != Kind::Exists ||
        binder_count(table_.node(member)) != form.types.size())
      continue;
    const Origin origin{node.span, "the witnesses of this `pack`"};
    const std::vector<TypeId> variables = table_.variables_for(member);
    for (size_t i = 0; i < variables.size(); ++i) {
      const TypeId bound =
          table_.substitute(table_.node(variables[i]).children[0], variables, form.types);
      if (!bounds_.subtype(form.types[i], bound))
        report_mismatch(node.span, form.types[i], bound, want.origin);
    }
    check(*form.operands[0], {table_.open(member, form.types), &origin});
    return member;
  }
  if (!is_unknown(table_, expected)) report(kPackWithoutType, node.span, form.types.size());
  check(*form.operands[0], {unknown_});
  return unknown_;
}

TypeId Typer::check_unpack(Node& node, const TypedNode& form, const Want& want) {
  TypeId packed = bounds_.settle(infer(*form.operands[0]));
  if (table_.kind(packed) == Kind::Mu) packed = unfold(table_, packed);
  const Checkpoint start = checkpoint();
  const size_t equations = equated_.size();
  std::vector<TypeId> rigid = form.types;
  TypeId content = unknown_;
  if (table_.kind(packed) == Kind::Exists && binder_count(table_.node(packed)) == rigid.size()) {
    // The variables that the body names were made before their bounds were known.
    const std::vector<TypeId> bounded = table_.variables_for(packed);
    for (size_t i = 0; i < rigid.size(); ++i) {
      if (table_.node(bounded[i]).children[0] == kAnyType) continue;
      equated_.push_back(std::exchange(rigid[i], bounded[i]));
      equals_.push_back(bounded[i]);
    }
    content = table_.open(packed, rigid);
  } else if (!is_unknown(table_, packed)) {
    report(kNotPacked, form.operands[0]->span, rigid.size(), show(packed));
  }
  const Clause& clause = form.clauses[0];
  TypeId result = check_with(clause.variables, {&content, 1}, *clause.body, want);
  equated_.resize(equations);
  equals_.resize(equations);
  if (want.type && result != kNeverType)
    result = bounds_.is_flexible(*want.type) ? result : *want.type;
  return escapes(start, rigid, result, node.span) ? unknown_ : result;
}

TypeId Typer::check_row(const TypedNode& form, const Want& want) {
  const Kind kind = form.kind == Form::Record ? Kind::Record : Kind::Variant;
  TypeId expected = expected_type(want);
  if (table_.kind(expected) == Kind::Mu) expected = unfold(table_, expected);
  const size_t errors = errors_.size();
  Row row;
  for (size_t i = 0; i < form.labels.size(); ++i) {
    TypeId field = kNeverType;
    for (const TypeId member : table_.members(expected)) {
      if (table_.kind(member) != kind) continue;
      const Row wanted = row_of(table_, member);
      field = table_.join(
          field,
          wanted.field(form.labels[i]).value_or(wanted.tail == kNeverType ? kNeverType : kAnyType));
    }
    row.fields[form.labels[i]] =
        check(*form.operands[i], {field == kNeverType ? kAnyType : field, want.origin});
  }
  return errors == errors_.size() ? make_row(table_, kind, std::move(row)) : unknown_;
}

// For an operation on a closed record.
void Typer::use_fixed_offsets(Node& node, const TypedNode& form, TypeId record) {
  const Builder make = at(node);
  const Row row = row_of(table_, record);
  const std::string& label = form.labels[0];
  Steps operands;
  for (Node* operand : form.operands) operands.push_back({make.variable("operand"), operand});
  std::map<std::string, Node*> fields;
  for (const auto& [name, type] : row.fields) {
    const size_t position = fields.size();
    if (form.kind == Form::Select && name != label) {
      fields[name] = nullptr;
      continue;
    }
    fields[name] = field_of_record(x_, make, make.reference(operands[0].variable),
                                   row.fields.size(), position);
  }
  if (form.kind == Form::Extend) fields[label] = make.reference(operands[1].variable);
  if (form.kind == Form::Restrict) fields.erase(label);
  Node* result = form.kind == Form::Select ? fields.at(label) : record_of(x_, make, fields);
  node.form = make.let(std::move(operands), result)->form;
}

TypeId Typer::check_row_operation(Node& node, const TypedNode& form, const Want& want) {
  const std::string& label = form.labels[0];
  const Checkpoint start = checkpoint();
  const TypeId record = bounds_.settle(infer(*form.operands[0]));
  const TypeId added =
      form.kind == Form::Extend ? check(*form.operands[1], {kAnyType}) : kNeverType;
  if (is_unknown(table_, record) || errors_.size() != start.errors) return unknown_;
  const TypeId first = bounds_.next_variable();
  const TypeId field = bounds_.new_variable();
  Row row{.tail = form.kind == Form::Select ? kAnyType : bounds_.new_variable()};
  if (form.kind != Form::Extend) row.fields[label] = field;
  if (!bounds_.subtype(record, make_row(table_, Kind::Record, row))) {
    if (form.kind == Form::Extend || (table_.atoms(record) & ~types::Record) != 0) {
      report_mismatch(form.operands[0]->span, record,
                      make_row(table_, Kind::Record, {.tail = kAnyType}), nullptr);
    } else {
      report(kMissingLabel, node.span, label, show(record));
    }
    return unknown_;
  }
  if (is_checked_once() && table_.kind(record) == Kind::Record &&
      row_of(table_, record).tail == kNeverType) {
    edit([this, &node, &form, record] { use_fixed_offsets(node, form, record); });
  }
  if (form.kind == Form::Select) return obtain(node, bounds_.resolve(field, first), want);
  row.fields.clear();
  if (form.kind == Form::Extend) {
    const size_t lacks = solver_.want(table_.intern({Kind::Lacks, {row.tail}, label}), node.span);
    solver_.solve(lacks, false);
    if (solver_.wanted[lacks].state == Wanted::State::Missing) return unknown_;
    row.fields[label] = added;
  }
  return bounds_.resolve(make_row(table_, Kind::Record, std::move(row)), first);
}

// The node is the test of the first clause.
TypeId Typer::check_typecase(Node& node, const Want& want) {
  const Questions& questions = x_.state<TypedForms>().questions;
  const Node* question = std::get<ast::If>(node.form).test;
  const TypeId subject = bounds_.zonk(infer(*std::get<ast::Call>(question->form).args[0]));
  Node* chosen = &node;
  for (const auto* choice = std::get_if<ast::If>(&node.form);
       choice != nullptr && questions.contains(choice->test);
       choice = std::get_if<ast::If>(&chosen->form)) {
    // What is unknown here is left to the flow analysis, so each clause may be the one.
    if (is_unknown(table_, subject)) {
      const Facts before = facts_;
      Branches branches;
      add_branch(branches, check(*choice->consequent, want), node.span);
      facts_ = before;
      if (!questions.contains(choice->alternative))
        add_branch(branches, check(*choice->alternative, want), node.span);
      return join_branches(std::move(branches));
    }
    const bool is_covered = is_subset(table_, subject, questions.at(choice->test).types[0]);
    chosen = is_covered ? choice->consequent : choice->alternative;
    if (is_covered) break;
  }
  if (questions.contains(chosen)) {
    report(kNoClause, node.span, show(subject));
    return conclude(node, unknown_, want);
  }
  const TypeId result = check(*chosen, want);
  choose(node, chosen,
         [this, chosen] { return displace(x_, {chosen->span, ast::Scope{{}, chosen, false}}); });
  return result;
}

TypeId Typer::check_form(Node& node, const TypedNode& form, const Want& want) {
  const size_t errors = errors_.size();
  switch (form.kind) {
    case Form::The: {
      const Origin origin{node.span, "this `the`"};
      const TypeId type = assuming(form.types[0]);
      check(*form.operands[0], {type, &origin});
      return conclude(node, errors == errors_.size() ? type : unknown_, want);
    }
    case Form::TypeOf: {
      Node& operand = *form.operands[0];
      const auto* reference = std::get_if<ast::Reference>(&operand.form);
      const TypeId type = reference != nullptr && reference->variable->sig
                              ? *reference->variable->sig
                              : infer_definition(operand);
      edit([this, &node, type] {
        node = *at(node).constant(make_string(x_.datums.vm(), show(type)));
      });
      return TypeId::of(types::String);
    }
    case Form::Grant: {
      TypeNode granted = table_.node(form.types[0]);
      const TypeId expected = expected_type(want);
      const bool is_named =
          table_.kind(expected) == Kind::Cap && table_.node(expected).binding == granted.binding;
      const TypeId base = is_named ? table_.node(expected).children[0] : kAnyType;
      granted.children = {check(*form.operands[0], {base, want.origin})};
      if (is_named && is_unknown(table_, granted.children[0])) granted.children = {base};
      return conclude(node, table_.make(std::move(granted)), want);
    }
    case Form::Pack:
      return conclude(node, check_pack(node, form, want), want);
    case Form::Unpack:
      return check_unpack(node, form, want);
    case Form::Record:
    case Form::Variant:
      return conclude(node, check_row(form, want), want);
    case Form::Select:
    case Form::Extend:
    case Form::Restrict:
      return conclude(node, check_row_operation(node, form, want), want);
    case Form::Cases:
      return check_cases(node, form, want);
    case Form::Handler:
      return conclude(node, check_handler_form(node, form, want), want);
    case Form::Handle:
      return conclude(node, check_handle(node, form, want), want);
    case Form::Faulty:
      break;
  }
  // Its operands are gone, and may have been the uses of these.
  facts_.used.insert(linear_.begin(), linear_.end());
  return conclude(node, unknown_, {.outcomes = want.outcomes});
}

}  // namespace jird::typing
