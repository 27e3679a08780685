// `define-typeclass` and `define-instance`. A dictionary is its methods, those of the superclasses
// first, passed as separate arguments. So a known dictionary is some known procedures.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "frontend/gerbil/procedure.h"
#include "frontend/typed/typed_nodes.h"
#include "frontend/typed/written_types.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Sort = Declaration::Sort;

constexpr SourceError<std::string> kCyclicClass{"cyclic-class", "`{}` is its own superclass"};
constexpr SourceError<std::string> kQualifiedMethod{
    "qualified-method", "the constraints of `{}` must be inside a `forall` of its own"};
constexpr SourceError<> kLocalInstance{"local-instance", "an instance must be at the top level"};
constexpr SourceError<std::string, std::string> kMissingMethod{
    "missing-method", "this instance of `{}` lacks the method `{}`"};
constexpr SourceError<std::string, std::string> kNoSuchMethod{"no-such-method",
                                                              "`{}` is not a method of `{}`"};
constexpr SourceError<std::string> kSecondMethod{"duplicate-method", "`{}` is defined twice"};

// The items of `(=> constraint ... head)`, or else the head alone.
std::vector<Syntax*> context_and_head(Expander& x, Syntax* syntax) {
  if (!x.store.starts_with(syntax, "=>")) return {syntax};
  return x.parse_list(syntax->cdr(), "constraints and a head after `=>`", 1);
}

void add_superclasses(Expander& x, SyntaxList written, const DeclaredHead& head,
                      Declaration& whole) {
  for (Syntax* constraint : written) {
    const auto parts = x.parse_list(constraint, "a superclass (Class parameter)", 2, 2);
    if (!parts[1]->is_identifier() || parts[1]->name() != head.parameters[0]->name()) {
      x.reject_shape(parts[1], "the parameter of the class");
    }
    Variable* super = resolve_declared(x, parts[0], Sort::TypeClass, kTypeClassRole);
    if (!complete_declaration(x, *super)) x.reject(kCyclicClass, constraint, super->name);
    whole.helpers.push_back(super);
  }
}

Node* make_selector(Expander& x, const Variable* type_class, size_t position) {
  TypeTable& table = x.datums.types();
  const Builder make(x.nodes, x.datums, {});
  Variables methods(dictionary_size(table, type_class));
  for (Variable*& method : methods) method = make.variable("method");
  const size_t inherited =
      methods.size() - declaration_of(table, type_class).value().members.size();
  return make.lambda(methods, false, make.reference(methods[inherited + position]));
}

void define_type_class(Expander& x, const Form& form, Body& body) {
  TypeTable& table = x.datums.types();
  const std::vector<Syntax*> pinned = pinned_here(x, form.syntax)->cdr()->items();
  const auto methods = std::make_shared<std::vector<std::pair<Variable*, Syntax*>>>();
  const auto complete = [&x, &table, methods, pinned](Variable*, Declaration& whole) {
    const std::vector<Syntax*> items = context_and_head(x, pinned[0]);
    const DeclaredHead head = parse_head(x, items.back());
    const std::vector<TypeId> parameter = parameters_of(table, whole.type);
    for (const auto& [method, written] : *methods) {
      whole.members.push_back(method);
      TypeId type =
          apply_type_function(table, expand_type_function(x, head.parameters, written), parameter);
      if (table.kind(type) == TypeKind::Qualified) {
        x.diagnostics.report(kQualifiedMethod, written->span(), method->name);
      }
      if (table.kind(type) == TypeKind::Qualified || table.kind(type) == TypeKind::Lambda) {
        type = table.unknown();
      }
      const TypeId constraint = table.open(whole.type, parameter);
      method->sig = table.bind(TypeKind::Forall, parameter,
                               table.make({TypeKind::Qualified, {constraint, type}}));
    }
    add_superclasses(x, SyntaxList(items).first(items.size() - 1), head, whole);
  };
  postponing_errors(x, [&] {
    const DeclaredHead head = parse_head(x, context_and_head(x, form[0]).back());
    if (head.parameters.size() != 1) x.reject_shape(form[0], "a head (Class parameter)");
    const Variable* type_class = declare(
        x, body, head.name, form.syntax,
        [&](Variable* variable) {
          return Declaration{Sort::TypeClass, head.type(table, variable)};
        },
        complete);
    for (size_t i = 1; i < form.size(); ++i) {
      Expander::attempt([&] {
        Syntax* id = x.parse_list(form[i], "a method (name type)", 2, 2)[0];
        Variable* method =
            define_hoisted(x, body, id, id, "", [&x, type_class, position = methods->size()] {
              return make_selector(x, type_class, position);
            });
        methods->emplace_back(method, pinned[i]->items()[1]);
      });
    }
  });
}

using Definitions = std::vector<std::pair<Variable*, Syntax*>>;  // each with the method's name

// Parses the head as the constraint of a `=>`, and returns it under its variables and context.
TypeId expand_instance_head(Expander& x, Syntax* written, NamedVariables& variables) {
  TypeTable& table = x.datums.types();
  if (x.store.starts_with(written, "forall")) {
    const auto parts = x.parse_list(written, "(forall (variable ...) head)", 3, 3);
    Syntax* any = x.store.identifier(x.store.name("any"), Source::of(written));
    expand_type(x, type_form(x, written, "forall", std::array{parts[1], any}),
                {.quantified = &variables});
    written = parts[2];
  }
  const TypeVariableScope scope(x, variables);
  TypeNode qualified{TypeKind::Qualified};
  for (Syntax* constraint : context_and_head(x, written)) {
    if (constraint->is_pair()) {
      complete_declaration(
          x, *resolve_declared(x, constraint->car(), Sort::TypeClass, kTypeClassRole));
    }
    Syntax* any = x.store.identifier(x.store.name("any"), Source::of(constraint));
    const TypeId type = expand_type(x, type_form(x, constraint, "=>", std::array{constraint, any}));
    if (table.kind(type) != TypeKind::Qualified) throw FormRejected{};
    qualified.children.push_back(table.node(type).children[0]);
  }
  return table.make(std::move(qualified));
}

void complete_instance(Expander& x, const Form& form, const Definitions& definitions,
                       Declaration& instance) {
  TypeTable& table = x.datums.types();
  Quantified quantified{.scheme = kAnyType, .is_method = true};
  const TypeId whole = expand_instance_head(x, form[0], quantified.variables);
  const TypeNode& head = table.node(
      table.kind(whole) == TypeKind::Qualified ? table.node(whole).children.back() : whole);
  order_as_bound(table, quantified.variables, whole);
  std::vector<TypeId> variables;
  for (const auto& [name, variable] : quantified.variables) variables.push_back(variable);
  instance.type = quantified.scheme = table.bind(TypeKind::Forall, variables, whole);
  instance.helpers = {head.binding};
  const Variables methods = declaration_of(table, head.binding).value().members;
  instance.members.resize(methods.size());
  for (const auto& [variable, id] : definitions) {
    const Meaning meaning = x.look_up(id).meaning;
    auto method =
        std::ranges::find_if(methods, [&](Variable* one) { return meaning == Meaning(one); });
    if (method == methods.end())
      method = std::ranges::find(methods, variable->name, &Variable::name);
    if (method == methods.end()) x.reject(kNoSuchMethod, id, variable->name, head.label);
    if (std::exchange(instance.members[method - methods.begin()], variable) != nullptr) {
      x.reject(kSecondMethod, id, variable->name);
    }
    variable->sig = table.node(table.open(*(*method)->sig, head.children)).children.back();
    use_registry(x).quantified.insert_or_assign(variable, quantified);
  }
  for (size_t i = 0; i < methods.size(); ++i) {
    if (instance.members[i] == nullptr)
      x.reject(kMissingMethod, form.syntax, head.label, methods[i]->name);
  }
}

// A method that has no type, since its instance has an error, is not expanded.
std::pair<Variable*, Syntax*> define_method(Expander& x, Body& body, Syntax* definition) {
  const auto parts = x.parse_list(definition, "a method (def (name parameter ...) body ...)", 3);
  const bool has_head = parts[1]->is_pair();
  if ((!x.store.starts_with(definition, "def") && !x.store.starts_with(definition, "define")) ||
      (!has_head && parts.size() != 3)) {
    x.reject_shape(definition, "a method (def (name parameter ...) body ...)");
  }
  Syntax* id = x.parse_identifier(has_head ? parts[1]->car() : parts[1]);
  const auto made = std::make_shared<Variable*>();
  *made = body.define_hidden(x.spelling(id), definition, [=, &x] {
    if (!(*made)->sig) return x.at(definition).unspecified();
    if (!has_head) return x.expand(parts[2]);
    return expand_gerbil_procedure(x, parts[1]->cdr(), SyntaxList(parts).subspan(2), definition);
  });
  if (has_head) use_registry(x).hoisted.insert(*made);
  return {*made, id};
}

void define_instance(Expander& x, const Form& form, Body& body) {
  if (x.environment.here().depth != 0) x.reject(kLocalInstance, form.syntax);
  const auto definitions = std::make_shared<Definitions>();
  declare(
      x, body, nullptr, form.syntax, [](Variable*) { return Declaration{Sort::Instance}; },
      [&x, form, definitions](Variable*, Declaration& instance) {
        try {
          complete_instance(x, form, *definitions, instance);
        } catch (const TypeFault& fault) {
          x.reject_shape(form[0], "a head that fits the methods, but " + fault.message);
        }
      });
  for (Syntax* definition : form.from(1))
    definitions->push_back(define_method(x, body, definition));
}

constexpr std::array kTypeClassForms{
    CoreForm{"%define-typeclass", define_type_class, 1, kMany,
             "(define-typeclass (Class parameter) (method type) ...)",
             "Defines a type class, whose methods are chosen by the static type of a use."},
    CoreForm{"%define-instance", define_instance, 1, kMany,
             "(define-instance (Class type) (def (method parameter ...) body ...) ...)",
             "Gives the methods of a type class for a type."},
};

}  // namespace

CoreForms type_class_forms() { return kTypeClassForms; }

}  // namespace jird
