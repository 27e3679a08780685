// `interface`, and casts. A hidden variable holds the record type of the views.
#include <array>
#include <memory>
#include <set>
#include <string>
#include <utility>
#include <vector>

#include "frontend/classes/class_names.h"
#include "frontend/classes/dispatchers.h"
#include "frontend/classes/support.h"
#include "frontend/classes/type_name.h"
#include "frontend/gerbil/result.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Method = InterfaceInfo::Method;

constexpr SourceError<std::string, std::string, std::string> kMethodConflict{
    "conflicting-methods", "the method `{}` reaches `{}` twice, with different {}"};

// What two declarations of one method must agree on.
struct Shape {
  Shape(Expander& x, const Method& method, Syntax* where) {
    const InterfaceSyntax::Method declared = method.at(x, where);
    for (const Parameter& parameter : method_parameters(x, declared.form)) {
      if (parameter.kind == Parameter::Kind::Keyword) {
        keywords.insert(x.datums.name(parameter.keyword->atom()));
      } else {
        positions.push_back(parameter.kind);
      }
    }
    if (declared.result != nullptr) result = parse_result_type(x, declared.result).type;
  }

  // Null if they agree.
  [[nodiscard]] const char* difference(const Shape& other) const {
    if (positions != other.positions) return "numbers of parameters";
    if (keywords != other.keywords) return "keywords";
    return result != other.result ? "return types" : nullptr;
  }

  std::vector<Parameter::Kind> positions;
  std::set<std::string> keywords;
  StaticType result;
};

// Each mixin has been checked, so it is enough to compare what they pass on.
void check_conflicts(Expander& x, const InterfaceInfo& info) {
  Syntax* where = info.recipe().source;
  std::vector<Method> reaching;
  reaching.reserve(info.syntax.methods.size());
  for (const auto& declared : info.syntax.methods) reaching.push_back({&info, &declared});
  for (const InterfaceInfo* mixin : info.mixins()) {
    reaching.insert(reaching.end(), mixin->methods.begin(), mixin->methods.end());
  }
  for (const Method& method : reaching) {
    const Method& kept = *info.find_method(method.declared->name());
    if (kept.declared == method.declared) continue;
    const char* difference = Shape(x, kept, where).difference(Shape(x, method, where));
    if (difference == nullptr) continue;
    x.report(kMethodConflict, where, x.datums.name(method.declared->name()),
             x.spelling(info.syntax.name), difference)
        .label(kept.declared->form->span(), "one declaration")
        .label(method.declared->form->span(), "another");
  }
}

Node* make_view_type(Expander& x, Syntax* name, Syntax* where) {
  const Builder make = x.at(where);
  Node* base = view_base(x, where).value(make);
  const Value id = intern(x.datums.vm(), class_id(x, x.environment.module(), name));
  return make_final_struct(x, make,
                           {.name = x.datums[name->name()->symbol], .id = id, .supers = {base}});
}

Node* satisfies(Expander& x, const InterfaceInfo& info, const Builder& make, Node* value) {
  return make.branch(info.try_cast(x, make, value), make.constant(JIRD_TRUE),
                     make.constant(JIRD_FALSE));
}

// Its procedures have no place, so their errors are blamed on their callers.
void define_names(Expander& x, const InterfaceInfo& info, Body& body) {
  Syntax* where = without_place(x, info.recipe().source);
  const Builder make = x.at(where);
  const auto define = [&](std::string_view pattern, Body::Deferred value) {
    body.define(info.derived_name(x, pattern), std::move(value));
  };
  const auto define_procedure = [&](std::string_view pattern, auto make_body) {
    define(pattern, [make, make_body] {
      Variable* object = make.variable("object");
      return make.lambda({object}, false, make_body(make.reference(object)));
    });
  };
  define(kDescriptorName, [make, &info] {
    return call_primitive(make, "%class-object", {make.reference(info.type())});
  });
  define(kInterfaceDescriptorName, [=, &x, &info] {
    return make.call(library_value(x, "views", "make-interface-descriptor", where),
                     {make.reference(info.type()), info.selectors(x, make)});
  });
  define(kPredicateName, [make, &x, &info] { return make_predicate(x, make, TypeName::of(info)); });
  define_procedure(kConstructorName, [=, &x, &info](Node* v) { return info.cast(x, make, v); });
  define_procedure(kTryCastName, [=, &x, &info](Node* v) { return info.try_cast(x, make, v); });
  define_procedure(kSatisfiesName, [=, &x, &info](Node* v) { return satisfies(x, info, make, v); });
  for (size_t i = 0; i < info.methods.size(); ++i) {
    Expander::attempt([&] { define_dispatchers(x, info, i, where, body); });
  }
}

void define_interface(Expander& x, const Form& form, Body& body) {
  const InterfaceSyntax syntax = parse_interface(x, form.syntax);
  Variable* type = body.define_hidden(
      x.spelling(syntax.name), syntax.name,
      [&x, name = syntax.name, where = form.syntax] { return make_view_type(x, name, where); });
  MacroRecipe recipe{&kInterfaceKind, x.environment.here(), form.syntax, {type}};
  const bool has_mixins = Expander::attempt([&] {
    for (Syntax* name : syntax.mixins) recipe.meanings.emplace_back(&resolve_interface(x, name));
  });
  if (!has_mixins) {
    body.define_keyword(syntax.name, Broken{});
    return;
  }
  auto made = std::make_unique<InterfaceInfo>(x, std::move(recipe));
  const InterfaceInfo& info = *made;
  body.define_keyword(syntax.name, x.keep(std::move(made)));
  define_names(x, info, body);
  // A return type may be defined later.
  body.add_effect([&x, &info]() -> Node* {
    check_conflicts(x, info);
    return nullptr;
  });
}

// (V value) arrives here as (%view V value).
Node* expand_view(Expander& x, const Form& form) {
  if (form.size() != 2) x.reject_shape(form.syntax->cdr(), "a cast (Interface value)");
  return resolve_interface(x, form[0]).cast(x, x.at(form.syntax), x.expand(form[1]));
}

// (%if-interface form yes no) tells the name of a type from an expression for a descriptor.
std::vector<Syntax*> choose_by_interface(Expander& x, const Form& form) {
  const Meaning meaning = form[0]->is_identifier() ? x.look_up(form[0]).meaning : Unbound{};
  const auto* macro = std::get_if<const Macro*>(&meaning);
  const MacroKind* kind = macro != nullptr ? (*macro)->recipe().kind : nullptr;
  return {form[kind == &kInterfaceKind || kind == &kTypeAliasKind ? 1 : 2]};
}

Node* expand_try_view(Expander& x, const Form& form) {
  return resolve_interface(x, form[0]).try_cast(x, x.at(form.syntax), x.expand(form[1]));
}

// (@implement V Class) raises a cast error unless the class has all the methods by now.
Node* expand_implements(Expander& x, const Form& form) {
  const InterfaceInfo& info = resolve_interface(x, form[0]);
  const Builder make = x.at(form.syntax);
  return make.call(library_value(x, "views", "%require-methods", form.syntax),
                   {resolve_class(x, form[1]).value(make), make.reference(info.type()),
                    info.selectors(x, make)});
}

constexpr std::array kDefineInterfaceForms{
    CoreForm{
        "interface", define_interface, 1, kMany,
        "(interface (Name Mixin ...) (method parameter ...) [=> Type] ...)",
        "Defines an interface: methods that a class must have, and procedures that call them."},
    CoreForm{"@implement", expand_implements, 2, 2, "(@implement Interface Class)",
             "Raises a `CastError` unless the class satisfies the interface by now."},
    CoreForm{"%view", expand_view, 1, kMany, "(Interface value)"},
    CoreForm{"%try-view", expand_try_view, 2, 2, "(try-cast Interface value)"},
    CoreForm{"%if-interface", choose_by_interface, 3, 3, "(%if-interface form yes no)"},
};

}  // namespace

CoreForms interface_forms() { return kDefineInterfaceForms; }

}  // namespace jird
