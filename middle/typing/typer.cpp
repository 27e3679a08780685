// Running the checker on a piece of code, and its messages.
#include "middle/typing/typer.h"

#include <algorithm>
#include <utility>

#include "frontend/types/binders.h"
#include "frontend/types/rows.h"

namespace jird::typing {
namespace {

using State = Wanted::State;

constexpr SourceError<std::string, std::string> kMismatch{"type-mismatch",
                                                          "expected {}, but found {}"};
constexpr SourceError<std::string> kUncheckable{"type-limit", "{}"};
constexpr SourceError<std::string> kNoInstance{"no-instance", "there is no instance {}"};
constexpr SourceError<std::string> kAmbiguous{
    "ambiguous-instance", "nothing says which instance of `{}` this needs; give a type with `the`"};
constexpr SourceError<std::string> kInstanceAtUnknown{
    "instance-at-unknown",
    "this needs an instance of `{}` for the unknown type `?`; give a type with `the`"};
constexpr SourceError<std::string> kEndless{"endless-instance",
                                            "the search for an instance of `{}` does not end"};
constexpr SourceError<std::string> kMayHaveLabel{"label-present",
                                                 "this row must lack `{}:`, but may have it"};

// Says which label keeps one row from fitting the other, if one does.
std::optional<std::string> differing_label(TypeTable& table, TypeId found, TypeId expected) {
  const TypeKind kind = table.kind(found);
  if (kind != table.kind(expected) || (kind != TypeKind::Record && kind != TypeKind::Variant)) {
    return std::nullopt;
  }
  const Row given = row_of(table, found);
  const Row wanted = row_of(table, expected);
  for (const auto& [label, type] : wanted.fields) {
    if (kind == TypeKind::Record && !given.field(label))
      return "it lacks the label `" + label + ":`";
  }
  for (const auto& [label, type] : given.fields) {
    if (wanted.tail == kNeverType && !wanted.field(label)) {
      return "it has the label `" + label + ":`, which is not expected";
    }
  }
  return std::nullopt;
}

// The first parts at the same place in both that have no subtype relation.
std::pair<TypeId, TypeId> differing_parts(TypeTable& table, TypeId found, TypeId expected) {
  using enum TypeKind;
  if (table.kind(expected) == ListOf && (table.atoms(found) & ~types::List) == 0) {
    const TypeId element = table.list_element(found);
    const TypeId wanted = table.node(expected).children[0];
    if (!table.is_subtype(element, wanted)) return differing_parts(table, element, wanted);
  }
  const TypeKind kind = table.kind(found);
  if (kind != table.kind(expected) || kind < Pair || (kind > Rest && kind != Named)) {
    return {found, expected};
  }
  if (kind == Record || kind == Variant) {
    if (differing_label(table, found, expected)) return {found, expected};
    const Row wanted = row_of(table, expected);
    const Row given = row_of(table, found);
    for (const auto& [label, type] : given.fields) {
      const TypeId other = wanted.field(label).value_or(type);
      if (!table.is_subtype(type, other)) return differing_parts(table, type, other);
    }
    return {found, expected};
  }
  const TypeNode& left = table.node(found);
  const TypeNode& right = table.node(expected);
  if (left.label != right.label || left.children.size() != right.children.size())
    return {found, expected};
  for (size_t i = 0; i < left.children.size(); ++i) {
    const TypeId a = left.children[i];
    const TypeId b = right.children[i];
    const bool is_parameter = kind == Arrow && i + 2 < left.children.size();
    if (a != b && !(is_parameter ? table.is_subtype(b, a) : table.is_subtype(a, b))) {
      return differing_parts(table, a, b);
    }
  }
  return {found, expected};
}

}  // namespace

bool is_part(const ast::Binding& binding) {
  const auto* lambda = std::get_if<ast::Lambda>(&binding.value->form);
  return binding.variable != nullptr && lambda != nullptr &&
         (lambda->part == ast::Lambda::Part::Unchecked ||
          binding.variable->name.starts_with(kSharedBody));
}

Typer::Typer(ModuleTyping& module)
    : module_(module),
      x_(module.x),
      table_(x_.datums.types()),
      library_(module.library),
      bounds_(table_, [this](TypeId type) { return library_.slots(type); }),
      solver_(table_, bounds_, module.instances) {}

bool Typer::run(Span span, const std::function<void()>& action) {
  place_ = span;
  try {
    action();
    solver_.solve(0, true);
    report_residue();
  } catch (const TypeFault& fault) {
    report(kUncheckable, place_, fault.message);
  }
  std::set<decltype(span.begin)> places;
  for (Diagnostic& error : errors_) {
    if (places.insert(error.span.begin).second) x_.diagnostics.add(std::move(error));
  }
  if (!errors_.empty()) return false;
  for (const Edit& one : edits_) one.apply();
  return true;
}

bool Typer::check_signed_definition(Variable& variable, Node& value) {
  if (variable.module == nullptr) effects_ = kAnyType;
  return run(variable.span, [&] { check_definition(variable, value); });
}

bool Typer::check_annotation(Node& node) {
  effects_ = kAnyType;
  return run(node.span, [&] { infer(node); });
}

void Typer::check_superclasses(const Declaration& instance, Span span) {
  run(span, [&] {
    const Scheme scheme = open_scheme(table_, instance.type, variables_of(table_, instance.type));
    solver_.assume(scheme, [] { return nullptr; });
    const Declaration type_class = declaration_of(table_, instance.helpers[0]).value();
    for (Variable* super : type_class.helpers) {
      solver_.want(class_constraint(table_, super, table_.node(scheme.body).children[0]), span);
    }
  });
}

Typer::Checkpoint Typer::checkpoint() {
  return {bounds_.mark(), solver_.wanted.size(), errors_.size(), edits_.size(),
          bounds_.next_variable()};
}

void Typer::roll_back(const Checkpoint& point) {
  bounds_.undo(point.trail);
  solver_.wanted.resize(point.wanted);
  errors_.resize(point.errors);
  edits_.resize(point.edits);
}

void Typer::report_mismatch(Span span, TypeId found, TypeId expected, const Origin* origin) {
  found = bounds_.zonk(found);
  // What a variable holds so far is no part of the demand.
  expected = replace_variables(table_, expected, [&](TypeId variable) {
    const std::optional<TypeId> upper = bounds_.upper_bound(variable);
    return upper ? *upper : variable;
  });
  expected = bounds_.zonk(expected);
  Diagnostic& error = report(kMismatch, span, table_.print(expected), table_.print(found));
  const auto [given, wanted] = differing_parts(table_, found, expected);
  if (const std::optional<std::string> label = differing_label(table_, given, wanted)) {
    error.note(*label);
  } else if (given != found) {
    const auto text = [&](TypeId part) {
      return part == kNeverType ? "nothing" : table_.print(part);
    };
    error.note(fmt::format("it has {} in place of {}", text(given), text(wanted)));
  }
  if (origin != nullptr) error.label(origin->span, "that type comes from " + origin->what);
}

void Typer::report_residue() {
  for (const Wanted& one : solver_.wanted) {
    const TypeNode& node = table_.node(one.constraint);
    if (node.kind == TypeKind::Lacks) {
      if (one.state == State::Missing) report(kMayHaveLabel, one.span, node.label);
    } else if (one.state == State::Missing) {
      report(kNoInstance, one.span, show(one.constraint));
    } else if (one.state == State::Endless) {
      report(kEndless, one.span, node.label);
    }
  }
  // These two may be the consequences of another error.
  for (const Wanted& one : solver_.wanted) {
    const TypeNode& node = table_.node(one.constraint);
    if (node.kind == TypeKind::Lacks || !errors_.empty()) continue;
    if (one.state == State::Open) report(kAmbiguous, one.span, node.label);
    if (one.state == State::AtUnknown) report(kInstanceAtUnknown, one.span, node.label);
  }
}

}  // namespace jird::typing
