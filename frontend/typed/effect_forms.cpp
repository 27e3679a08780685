// `define-effect`, which stdlib/std/types/effects.ss implements.
#include <array>
#include <memory>
#include <utility>

#include "frontend/typed/typed_nodes.h"
#include "frontend/typed/written_types.h"
#include "frontend/types/arrows.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

using Sort = Declaration::Sort;

constexpr SourceError<std::string> kBadOperation{
    "bad-operation", "the type of `{}` must be an arrow with required parameters and no effects"};

TypeId operation_type(Expander& x, const DeclaredHead& head, Syntax* clause, TypeId function) {
  TypeTable& table = x.datums.types();
  std::vector<TypeId> variables = parameters_of(table, function);
  const TypeId effect = apply_type_function(table, function, variables);
  const TypeId type = expand_member_type(x, head, clause->items()[1], variables);
  ArrowType arrow = table.as_arrow(type).value_or(ArrowType{});
  if (type != table.arrow({.required = arrow.required, .result = arrow.result})) {
    x.diagnostics.report(kBadOperation, clause->span(), x.spelling(clause->car()));
    throw FormRejected{};
  }
  arrow.effects = make_effects(table, {effect, kNeverType});
  return table.bind(TypeKind::Forall, variables, table.arrow(arrow));
}

Node* make_operation(Expander& x, const Variable& operation, Variable* key, size_t position) {
  const Builder make(x.nodes, x.datums, {});
  if (!operation.sig) return unknown_value(make);
  Variable* frame = make.variable("frame");
  Variables params(arity_of(x.datums.types(), operation));
  Nodes args{make.reference(frame)};
  for (Variable*& param : params) args.push_back(make.reference(param = make.variable("argument")));
  Node* found = call_support(x, make, "effects", "ready-frame", {make.reference(key)});
  Node* clause = call_support(x, make, "effects", "clause-of",
                              {make.reference(frame), make.constant(jird_fixnum(position))});
  Nodes unwound{make.reference(key), make.constant(intern(x.datums.vm(), operation.name)),
                make.constant(jird_fixnum(position))};
  for (Variable* param : params) unwound.push_back(make.reference(param));
  Node* call = make.branch(make.reference(frame), make.call(clause, std::move(args)),
                           call_support(x, make, "effects", "call-unwound", std::move(unwound)));
  Node* procedure = make.lambda(params, false, make.let({{frame, found}}, call));
  // It only checks and dispatches, so it is copied to each call.
  std::get<ast::Lambda>(procedure->form).part = ast::Lambda::Part::Entry;
  return procedure;
}

void define_effect(Expander& x, const Form& form, Body& body) {
  const std::vector<Syntax*> pinned = pinned_here(x, form.syntax)->cdr()->items();
  const auto operations = std::make_shared<std::vector<std::pair<Variable*, Syntax*>>>();
  postponing_errors(x, [&] {
    const DeclaredHead head = parse_head(x, form[0]);
    const Builder make = x.at(form.syntax);
    Node* unique = make.call(PrimId::vector, {x.quote(head.name)});
    Variable* key =
        define_hoisted(x, body, nullptr, form.syntax, "%effect", [=] { return unique; });
    declare(
        x, body, head.name, form.syntax,
        [&](Variable* variable) {
          return Declaration{Sort::Effect, head.type(x.datums.types(), variable), {}, {key}};
        },
        [&x, operations, head = parse_head(x, pinned[0])](Variable*, Declaration& effect) {
          for (const auto& [operation, clause] : *operations) {
            effect.members.push_back(operation);
            Expander::attempt([&, operation = operation, clause = clause] {
              operation->sig = operation_type(x, head, clause, effect.type);
            });
          }
        });
    for (size_t i = 1; i < form.size(); ++i) {
      Expander::attempt([&] {
        Syntax* id = x.parse_list(form[i], "an operation (name type)", 2, 2)[0];
        Variable* operation = define_hoisted(
            x, body, id, id, "", [&x, operations, key, position = operations->size()] {
              return make_operation(x, *(*operations)[position].first, key, position);
            });
        operations->emplace_back(operation, pinned[i]);
      });
    }
  });
}

constexpr std::array kEffectForms{
    CoreForm{"%define-effect", define_effect, 1, kMany,
             "(define-effect (Name parameter ...) (operation type) ...)",
             "Defines an effect, whose operations are called as procedures."},
};

}  // namespace

CoreForms effect_forms() { return kEffectForms; }

}  // namespace jird
