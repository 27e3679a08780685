// Each is written as a `def` with contracts, so it has the signature and the checks of one.
#include "frontend/classes/dispatchers.h"

#include <algorithm>
#include <array>
#include <string>
#include <unordered_set>
#include <utility>
#include <vector>

#include "frontend/classes/annotation.h"
#include "frontend/classes/class_names.h"
#include "frontend/classes/named_type.h"
#include "frontend/classes/support.h"
#include "frontend/gerbil/forms.h"
#include "frontend/libraries/shapes.h"
#include "runtime/ranges.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Kind = Parameter::Kind;
using Forms = std::vector<Syntax*>;

constexpr SourceError<std::string> kDuplicate{"duplicate-binding", "`{}` is bound twice"};

// The slots of `interface-instance`.
constexpr int64_t kObjectSlot = 0;

// Writes the definitions for one method. The first parameter is the receiver.
class Writer {
 public:
  Writer(Expander& x, Body& body, const InterfaceInfo& info, Syntax* where)
      : x_(x), body_(body), info_(info), where_(where) {}

  [[nodiscard]] Syntax* list(const Forms& items, Syntax* tail = nullptr) const {
    return list_at(x_, where_, items, tail);
  }
  [[nodiscard]] Syntax* core(std::string_view name) const {
    return x_.library_name("jird/gerbil", name, where_);
  }
  [[nodiscard]] Syntax* interface_name() const {
    return x_.store.wrap(info_.syntax.name, mark_for(x_, info_, where_));
  }
  [[nodiscard]] Parameter receiver(Syntax* name, Trust trust) const {
    return {Kind::Required, name, {trust_marker(x_, trust, where_), interface_name()}};
  }

  // `head`, and then what passes the parameters on. A rest parameter comes last, as its list.
  [[nodiscard]] Syntax* call(Forms head, const Parameters& parameters) const {
    for (const Parameter& parameter : parameters) {
      if (parameter.kind == Kind::Keyword) head.push_back(parameter.keyword);
      if (parameter.kind != Kind::Rest) head.push_back(parameter.name);
    }
    if (Syntax* rest = rest_of(parameters)) head.push_back(rest);
    return list(head);
  }
  [[nodiscard]] static Syntax* rest_of(const Parameters& parameters) {
    const auto rest = std::ranges::find(parameters, Kind::Rest, &Parameter::kind);
    return rest == parameters.end() ? nullptr : rest->name;
  }

  // The second name is another for the same procedure.
  void define(Syntax* name, Syntax* alias, const Parameters& parameters, Syntax* result,
              SyntaxList body) const {
    Forms head{name};
    for (const Parameter& parameter : parameters) {
      if (parameter.kind == Kind::Keyword) head.push_back(parameter.keyword);
      if (parameter.kind != Kind::Rest) head.push_back(formal(parameter));
    }
    Forms definition{core("def"), list(head, rest_of(parameters))};
    if (result != nullptr) definition.insert(definition.end(), {core("=>"), result});
    definition.insert(definition.end(), body.begin(), body.end());
    add_definition(x_, list(definition), body_);
    body_.define_keyword(alias, x_.resolve(name).meaning);
  }

 private:
  [[nodiscard]] Syntax* formal(const Parameter& parameter) const {
    Forms parts{parameter.name};
    parts.insert(parts.end(), parameter.contract.begin(), parameter.contract.end());
    // A contract is blamed on the place of its marker, and without one on the caller.
    if (parts.size() > 1 && parts[1]->is_identifier()) parts[1] = word(x_.spelling(parts[1]));
    if (parameter.default_value != nullptr) {
      parts.insert(parts.end(), {word(":="), parameter.default_value});
    }
    return parts.size() == 1 ? parameter.name : list(parts);
  }
  [[nodiscard]] Syntax* word(std::string_view spelling) const {
    return x_.store.atom(intern(x_.datums.vm(), spelling), Source::of(where_));
  }

  Expander& x_;
  Body& body_;
  const InterfaceInfo& info_;
  Syntax* where_;
};

// (definterface-extension-method V (method self parameter ...) [=> Type] body ...)
void define_extension(Expander& x, const Form& form, Body& body) {
  const InterfaceInfo& info = resolve_interface(x, form[0]);
  if (!form[1]->is_pair() || !form[1]->cdr()->is_pair()) {
    x.reject_shape(form[1], "a head (method self parameter ...)");
  }
  Syntax* method = x.parse_identifier(form[1]->car());
  x.parse_identifier(form[1]->cdr()->car());
  const bool has_result = x.is_keyword(form[2], kArrow);
  if (has_result && form.size() < 5) x.reject_shape(form.syntax, "a type and a body after `=>`");
  Syntax* result = has_result ? form[3] : nullptr;
  const auto name = [&](std::string_view pattern) {
    return derive_name(x, method, pattern, info.syntax.name, x.spelling(method));
  };

  Parameters checked = method_parameters(x, form[1]);
  Syntax* self = checked[0].name;
  Parameters trusted = checked;
  for (Parameter& parameter : trusted) parameter.contract = applied_contract(x, parameter);
  const Writer inner(x, body, info, form.syntax);
  trusted[0] = inner.receiver(self, Trust::TrustedReceiver);
  inner.define(name(kUncheckedDispatcherName), name(kUncheckedDispatcherAlias), trusted, result,
               form.from(has_result ? 4 : 2));

  const Writer outer(x, body, info, without_place(x, form.syntax));
  checked[0] = outer.receiver(self, Trust::Checked);
  Forms head{name(kUncheckedDispatcherName)};
  if (Writer::rest_of(checked) != nullptr) {
    head.insert(head.begin(), x.library_name("gerbil/core/base", "apply", form.syntax));
  }
  outer.define(name(kDispatcherName), name(kDispatcherAlias), checked, result,
               std::array{outer.call(std::move(head), checked)});
}

// (%dispatch V method has-rest? view argument ...)
Node* expand_dispatch(Expander& x, const Form& form) {
  const InterfaceInfo& info = resolve_interface(x, form[0]);
  const InterfaceInfo::Method* method =
      info.find_method(x.parse_identifier(form[1])->name()->symbol);
  if (method == nullptr)
    x.reject(kUnknownMethod, form[1], x.spelling(form[0]), x.spelling(form[1]));
  const Builder make = x.at(form.syntax);
  Variable* object = make.variable("object");
  const auto view = [&] { return x.expand(x.parse_identifier(form[3])); };
  Node* read = make.call(PrimId::record_ref, {view(), make.reference(info.type()),
                                              make.constant(jird_fixnum(kObjectSlot))});
  Node* procedure = call_primitive(make, "%view-method",
                                   {view(), make.reference(info.type()), make.reference(object),
                                    make.constant(jird_fixnum(method - info.methods.data()))});
  Nodes args = x.expand_each(form.from(4));
  args.insert(args.begin(), make.reference(object));
  if (is_atom(x, form[2], JIRD_FALSE)) {
    return make.let({{object, read}}, make.call(procedure, std::move(args)));
  }
  Steps steps{{object, read}};
  Node* all = args.back();
  for (Node* arg : reversed(std::span(args).first(args.size() - 1))) {
    steps.push_back({make.variable("arguments"), all});
    all = make.call(PrimId::cons, {arg, make.reference(steps.back().variable)});
  }
  steps.push_back({make.variable("arguments"), all});
  Node* call = make.call(PrimId::apply, {procedure, make.reference(steps.back().variable)});
  return make.let(std::move(steps), call);
}

// A method becomes several procedures, and each would report the same mistake.
void drop_duplicates(Expander& x, Parameters& parameters) {
  std::unordered_set<const Name*> names;
  std::erase_if(parameters, [&](const Parameter& parameter) {
    Syntax* id = parameter.name;
    if (names.insert(id->name()).second) return false;
    const bool is_reported = std::ranges::any_of(x.diagnostics.pending(), [&](const auto& other) {
      return other.severity == Severity::Error && other.span.begin == id->span().begin;
    });
    if (!is_reported) x.report(kDuplicate, id, x.spelling(id));
    return true;
  });
}

constexpr std::array kDispatchersForms{
    CoreForm{"definterface-extension-method", define_extension, 3, kMany,
             "(definterface-extension-method Interface (method self parameter ...) body ...)",
             "Adds a method to every view of an interface. No class needs to have it."},
    CoreForm{"%dispatch", expand_dispatch, 4, kMany,
             "(%dispatch Interface method has-rest? view argument ...)"},
};

}  // namespace

Parameters method_parameters(Expander& x, Syntax* method) {
  Parameters parameters = parse_parameters(x, method->cdr());
  for (Parameter& parameter : parameters) {
    // Each is passed on by its name.
    if (x.store.is_spelled(parameter.name, "_"))
      parameter.name = fresh_name(x, "_", parameter.name);
    if (parameter.kind == Kind::KeywordTable) x.reject_shape(parameter.keyword, "a parameter");
    if (!parameter.contract.empty()) parse_contract(x, parameter.contract);
  }
  drop_duplicates(x, parameters);
  return parameters;
}

std::vector<Syntax*> applied_contract(Expander& x, const Parameter& parameter) {
  if (parameter.contract.empty()) return {};
  const Contract contract = parse_contract(x, parameter.contract);
  if (contract.type == nullptr) return {};
  const Trust trust = contract.trust == Trust::Checked ? Trust::TrustedReceiver : contract.trust;
  return {trust_marker(x, trust, parameter.name), contract.type};
}

void define_dispatchers(Expander& x, const InterfaceInfo& info, size_t position, Syntax* where,
                        Body& body) {
  const InterfaceSyntax::Method method = info.methods[position].at(x, where);
  const std::string spelling = x.datums.name(method.name());
  const auto name = [&](std::string_view pattern) {
    return info.derived_name(x, pattern, spelling);
  };
  const Writer writer(x, body, info, where);
  Parameters parameters = method_parameters(x, method.form);
  parameters.insert(parameters.begin(), writer.receiver(writer.core("self"), Trust::Checked));
  Syntax* has_rest =
      x.store.atom(jird_boolean(Writer::rest_of(parameters) != nullptr), Source::of(where));
  const std::array dispatch{
      writer.call({writer.core("%dispatch"), writer.interface_name(), method.form->car(), has_rest},
                  parameters)};
  writer.define(name(kDispatcherName), name(kDispatcherAlias), parameters, method.result, dispatch);

  for (Parameter& parameter : parameters) {
    parameter.contract = applied_contract(x, parameter);
    if (!parameter.contract.empty()) parameter.contract[0] = trust_marker(x, Trust::Trusted, where);
  }
  writer.define(name(kUncheckedDispatcherName), name(kUncheckedDispatcherAlias), parameters,
                method.result, dispatch);
}

CoreForms dispatcher_forms() { return kDispatchersForms; }

}  // namespace jird
