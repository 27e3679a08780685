// Records and variants, which stdlib/std/types/rows.ss implements.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "frontend/classes/support.h"
#include "frontend/typed/declarations.h"
#include "frontend/typed/typed_nodes.h"

namespace jird {
namespace {

using ast::Node;
using Kind = TypedNode::Kind;

constexpr SourceError<std::string> kRepeatedLabel{"repeated-label", "`{}:` appears twice"};

std::string parse_label(Expander& x, Syntax* syntax) {
  const std::optional<std::string> label = keyword_name(x, syntax);
  if (!label) x.reject_shape(syntax, "a label, such as `name:`");
  return *label;
}

Node* expand_record(Expander& x, const Form& form) {
  if (form.size() % 2 != 0) x.reject_shape(form.syntax, "a value after each label");
  const Builder make = x.at(form.syntax);
  TypedNode written{Kind::Record};
  Steps steps;
  std::map<std::string, ast::Variable*> sorted;
  for (size_t i = 0; i < form.size(); i += 2) {
    const std::string label = parse_label(x, form[i]);
    steps.push_back({make.variable(label), x.expand(form[i + 1])});
    if (!sorted.emplace(label, steps.back().variable).second) {
      postponing_errors(x, [&] { x.report(kRepeatedLabel, form[i], label); });
      return faulty_node(x, form.syntax);
    }
    written.labels.push_back(label);
    written.operands.push_back(steps.back().value);
  }
  std::vector<std::string> labels;
  Nodes fields;
  for (const auto& [label, variable] : sorted) {
    labels.push_back(label);
    fields.push_back(make.reference(variable));
  }
  Node* record =
      call_support(x, make, "rows", "make-record",
                   {label_list(x, make, labels), make.call(PrimId::vector, std::move(fields))});
  return typed_node(x, form.syntax, make.let(std::move(steps), record), std::move(written));
}

// The operands are values, but for the label at `position`.
Node* expand_labelled(Expander& x, const Form& form, Kind kind, std::string_view procedure,
                      size_t position) {
  const Builder make = x.at(form.syntax);
  TypedNode written{.kind = kind, .labels = {parse_label(x, form[position])}};
  Nodes args;
  for (size_t i = 0; i < form.size(); ++i) {
    args.push_back(i == position ? label_constant(x, make, written.labels[0])
                                 : written.operands.emplace_back(x.expand(form[i])));
  }
  Node* code = call_support(x, make, "rows", procedure, std::move(args));
  return typed_node(x, form.syntax, code, std::move(written));
}

Node* expand_variant(Expander& x, const Form& form) {
  return expand_labelled(x, form, Kind::Variant, "make-variant", 0);
}
Node* expand_select(Expander& x, const Form& form) {
  return expand_labelled(x, form, Kind::Select, "select", 1);
}
Node* expand_extend(Expander& x, const Form& form) {
  return expand_labelled(x, form, Kind::Extend, "extend", 1);
}
Node* expand_restrict(Expander& x, const Form& form) {
  return expand_labelled(x, form, Kind::Restrict, "restrict", 1);
}

constexpr std::array kForms{
    CoreForm{"%row", expand_record, 0, CoreForm::kMany, "(record label: value ...)",
             "An immutable value with these labels."},
    CoreForm{"%variant", expand_variant, 2, 2, "(variant label: value)",
             "A value under one label, for `cases`."},
    CoreForm{"%row-select", expand_select, 2, 2, "(row-select record label:)",
             "The value under a label."},
    CoreForm{"%row-extend", expand_extend, 3, 3, "(row-extend record label: value)",
             "A copy of the record with one more label."},
    CoreForm{"%row-restrict", expand_restrict, 2, 2, "(row-restrict record label:)",
             "A copy of the record without the label."},
};

}  // namespace

CoreForms row_forms() { return kForms; }

}  // namespace jird
