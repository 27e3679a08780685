// The forms that only speak of types: aliases, protocols, capabilities, `the`, `pack` and `unpack`.
#include <array>
#include <utility>

#include "frontend/gerbil/forms.h"
#include "frontend/libraries/libraries.h"
#include "frontend/typed/typed_nodes.h"
#include "frontend/typed/written_types.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;
using Kind = TypedNode::Kind;
using Sort = Declaration::Sort;

constexpr SourceError<std::string> kForeignCapability{
    "foreign-capability", "only the module that declares `{}` may grant it"};

// `meaning` gives the syntax of the type from that of the form's operands.
void define_alias(Expander& x, const Form& form, Body& body,
                  const std::function<Syntax*(std::vector<Syntax*>)>& meaning) {
  const std::vector<Syntax*> operands = pinned_here(x, form.syntax)->cdr()->items();
  postponing_errors(x, [&] {
    const DeclaredHead head = parse_head(x, form[0]);
    Syntax* type = meaning({operands.begin() + 1, operands.end()});
    declare(
        x, body, head.name, form.syntax,
        [&](Variable*) { return Declaration{Sort::Alias, x.datums.types().unknown()}; },
        [&x, type, pinned = parse_head(x, operands[0])](Variable*, Declaration& alias) {
          alias.type = expand_type_function(x, pinned.parameters, type);
        });
  });
}

void define_type(Expander& x, const Form& form, Body& body) {
  define_alias(x, form, body, [](const std::vector<Syntax*>& items) { return items[0]; });
}

void define_protocol(Expander& x, const Form& form, Body& body) {
  define_alias(x, form, body, [&](std::vector<Syntax*> items) {
    for (const char* word : {"&", "_"}) {
      items.push_back(x.store.identifier(x.store.name(word), Source::of(form.syntax)));
    }
    return type_form(x, form.syntax, "record", items);
  });
}

void define_capability(Expander& x, const Form& form, Body& body) {
  postponing_errors(x, [&] {
    declare(
        x, body, x.parse_identifier(form[0]), form.syntax,
        [](Variable*) { return Declaration{Sort::Capability}; }, [](Variable*, Declaration&) {});
  });
}

Node* erased(Expander& x, const Form& form, Kind kind, std::vector<TypeId> types) {
  Node* value = x.expand(form.operands.back());
  return typed_node(x, form.syntax, value, {kind, {value}, std::move(types)});
}

Node* expand_the(Expander& x, const Form& form) {
  return erased(x, form, Kind::The, {expand_type(x, form[0])});
}

Node* expand_type_of(Expander& x, const Form& form) { return erased(x, form, Kind::TypeOf, {}); }

Node* expand_pack(Expander& x, const Form& form) {
  std::vector<TypeId> witnesses;
  for (Syntax* witness : x.parse_list(form[0], "a list of types", 1)) {
    witnesses.push_back(expand_type(x, witness, {.allows_function = true}));
  }
  return erased(x, form, Kind::Pack, std::move(witnesses));
}

Node* expand_unpack(Expander& x, const Form& form) {
  const auto parts = x.parse_list(form[0], "a binding ((variable ...) name value)", 3, 3);
  TypedNode written{Kind::Unpack, {x.expand(parts[2])}};
  NamedVariables hidden;
  for (Syntax* id : x.parse_list(parts[0], "a list of type variables", 1)) {
    written.types.push_back(x.datums.types().new_variable(x.spelling(x.parse_identifier(id))));
    hidden.emplace_back(id->name(), written.types.back());
  }
  const TypeVariableScope types(x, hidden);
  const Environment::Scope scope(x.environment);
  Variable* variable = x.bind_variable(parts[1]);
  Node* body = expand_body(x, form.from(1), form.syntax);
  written.clauses.push_back({.span = form.syntax->span(), .variables = {variable}, .body = body});
  Node* code = x.at(form.syntax).let({{variable, written.operands[0]}}, body);
  return typed_node(x, form.syntax, code, std::move(written));
}

Node* expand_grant(Expander& x, const Form& form) {
  Variable* capability = nullptr;
  postponing_errors(x, [&] {
    capability = resolve_declared(x, form[0], Sort::Capability, kCapabilityRole);
    if (capability->module != &x.environment.module()) {
      x.reject(kForeignCapability, form.syntax, capability->name);
    }
  });
  if (capability == nullptr) return faulty_node(x, form.syntax);
  return erased(x, form, Kind::Grant,
                {x.datums.types().make({TypeKind::Cap, {kAnyType}, capability->name, capability})});
}

constexpr std::array kAnnotationForms{
    CoreForm{"%define-type", define_type, 2, 2, "(define-type Name type)", "Gives a type a name."},
    CoreForm{"%define-protocol", define_protocol, 1, kMany,
             "(define-protocol Name label: type ...)",
             "Names an open record type, which a class with those slots meets too."},
    CoreForm{"%define-capability", define_capability, 1, 1, "(define-capability name)",
             "Declares a capability, which only this module can grant."},
    CoreForm{"%the", expand_the, 2, 2, "(the type expression)",
             "Checks statically that the expression has the type."},
    CoreForm{"%type-text", expand_type_of, 1, 1, "(%type-text expression)"},
    CoreForm{"%pack", expand_pack, 2, 2, "(pack (type ...) expression)",
             "Hides types, which makes a value of an `exists` type."},
    CoreForm{"%unpack", expand_unpack, 2, kMany, "(unpack ((variable ...) name value) body ...)",
             "Opens a value of an `exists` type, and names the hidden types."},
    CoreForm{"%grant", expand_grant, 2, 2, "(grant capability expression)",
             "The value, with the capability added to its type."},
};

}  // namespace

Syntax* type_query(Expander& x, Syntax* expression) {
  const Source source = Source::of(expression);
  Module& forms = x.libraries.load_internal("jird/gerbil", nullptr);
  Syntax* keyword = x.store.wrap(x.store.identifier(x.store.name("%type-text"), source),
                                 x.store.new_mark({&forms, 0}, expression, true));
  return list_at(x, expression, std::array{keyword, expression});
}

CoreForms annotation_expression_forms() { return kAnnotationForms; }

}  // namespace jird
