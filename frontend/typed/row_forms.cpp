// Records and variants, which stdlib/std/types/rows.ss implements.
#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "frontend/libraries/shapes.h"
#include "frontend/typed/declarations.h"
#include "frontend/typed/typed_nodes.h"

namespace jird {
namespace {

using ast::Node;
using Kind = TypedNode::Kind;

// A record with more keeps them in a vector.
constexpr size_t kMostDirectFields = 8;

constexpr SourceError<std::string> kRepeatedLabel{"repeated-label", "`{}:` appears twice"};

std::string parse_label(Expander& x, Syntax* syntax) {
  std::string label = keyword_name(x, syntax);
  if (label.empty()) x.reject_shape(syntax, "a label, such as `name:`");
  return label;
}

Node* expand_record(Expander& x, const Form& form) {
  if (form.size() % 2 != 0) x.reject_shape(form.syntax, "a value after each label");
  const Builder make = x.at(form.syntax);
  TypedNode written{Kind::Record};
  Steps steps;
  std::map<std::string, Node*> fields;
  for (size_t i = 0; i < form.size(); i += 2) {
    const std::string label = parse_label(x, form[i]);
    steps.push_back({make.variable(label), x.expand(form[i + 1])});
    if (!fields.emplace(label, make.reference(steps.back().variable)).second) {
      postponing_errors(x, [&] { x.report(kRepeatedLabel, form[i], label); });
      return faulty_node(x, form.syntax);
    }
    written.labels.push_back(label);
    written.operands.push_back(steps.back().value);
  }
  Node* record = record_of(x, make, fields);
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

constexpr std::array kRowForms{
    CoreForm{"%row", expand_record, 0, kMany, "(record label: value ...)",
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

Node* record_of(Expander& x, const Builder& make, const std::map<std::string, Node*>& fields) {
  std::vector<std::string> labels;
  Nodes args{nullptr};
  for (const auto& [label, value] : fields) {
    labels.push_back(label);
    args.push_back(value);
  }
  args[0] = label_list(x, make, labels);
  return call_support(x, make, "rows", "record-of", std::move(args));
}

std::string record_struct(size_t count) {
  return count > kMostDirectFields ? "wide-record" : fmt::format("record{}", count);
}

Node* field_of_record(Expander& x, const Builder& make, Node* record, size_t count,
                      size_t position) {
  if (count > kMostDirectFields) {
    return call_support(x, make, "rows", "wide-field",
                        {record, make.constant(jird_fixnum(position))});
  }
  return call_support(x, make, "rows",
                      fmt::format("{}-field{}", record_struct(count), position + 1), {record});
}

CoreForms row_forms() { return kRowForms; }

}  // namespace jird
