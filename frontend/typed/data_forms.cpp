// `define-data` and `cases`. Each constructor has a final record type of its own.
#include <algorithm>
#include <array>
#include <memory>
#include <utility>

#include "frontend/classes/support.h"
#include "frontend/expand/forms/lambda.h"
#include "frontend/libraries/shapes.h"
#include "frontend/typed/typed_nodes.h"
#include "frontend/typed/written_types.h"
#include "frontend/types/type_store.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string, std::string> kBadConstructor{
    "bad-constructor", "the type of `{}` must be an arrow from plain fields to `{}`"};
constexpr SourceError<std::string> kNotConstructor{"not-a-constructor",
                                                   "`{}` is not a constructor of a data type"};
constexpr SourceError<std::string, size_t, size_t> kFieldCount{
    "field-count", "`{}` has {} field(s), but this clause names {}"};

// `result` is the data type, applied to `parameters`.
TypeId constructor_type(Expander& x, const DeclaredHead& head, Syntax* clause,
                        std::vector<TypeId> variables, TypeId result) {
  TypeTable& table = x.datums.types();
  std::vector<Syntax*> fields = clause->cdr()->items();
  const bool is_indexed = fields.size() == 2 && x.store.is_spelled(fields[0], ":");
  if (!is_indexed) fields.push_back(x.store.identifier(x.store.name("any"), Source::of(clause)));
  Syntax* written = is_indexed ? fields[1] : type_form(x, clause, "->", fields);
  const TypeId type = expand_member_type(x, head, written, variables);
  const ArrowType arrow = table.as_arrow(type).value_or(ArrowType{});
  if (is_indexed && table.kind(arrow.result) == TypeKind::Named &&
      table.node(arrow.result).binding == table.node(result).binding) {
    result = arrow.result;
  }
  const auto is_graded = [&](TypeId field) {
    return (table.store().facts(field).may & kGradedAtom) != 0;
  };
  if (type != table.arrow({.required = arrow.required, .result = is_indexed ? result : kAnyType}) ||
      std::ranges::any_of(arrow.required, is_graded)) {
    x.diagnostics.report(kBadConstructor, clause->span(), x.spelling(clause->car()),
                         x.spelling(head.name));
    throw FormRejected{};
  }
  return table.bind(TypeKind::Forall, variables,
                    table.arrow({.required = arrow.required, .result = result}));
}

Node* make_record_type(Expander& x, const Builder& make, const Variable& constructor) {
  Vm* vm = x.datums.vm();
  std::vector<Value> slots(arity_of(x.datums.types(), constructor));
  for (size_t i = 0; i < slots.size(); ++i) slots[i] = intern(vm, fmt::format("field{}", i + 1));
  const Value name = intern(vm, constructor.name);
  return make_final_struct(
      x, make, {.name = name, .id = name, .slots = make_list(vm, slots), .is_transparent = true});
}

// Its procedures have no place, so their errors are blamed on their callers.
void define_constructor(Expander& x, Body& body, Syntax* id, Variable* data, Declaration& parts) {
  const Builder make(x.nodes, x.datums, {});
  const auto made = std::make_shared<Variable*>();
  Variable* type = define_hoisted(x, body, nullptr, id, x.spelling(id), [&x, make, made] {
    return *made != nullptr ? make_record_type(x, make, **made) : make.unspecified();
  });
  const size_t errors = x.diagnostics.pending().size();
  *made = define_hoisted(x, body, id, id, "", [&x, make, made, type] {
    Variables fields(arity_of(x.datums.types(), **made));
    Nodes args{make.reference(type)};
    for (Variable*& field : fields) args.push_back(make.reference(field = make.variable("field")));
    return (*made)->sig ? make.lambda(fields, false, make.call(PrimId::record, std::move(args)))
                        : unknown_value(make);
  });
  // The name of its predicate would be taken too.
  if (x.diagnostics.pending().size() != errors) throw FormRejected{};
  use_registry(x).owners[*made] = data;
  parts.members.push_back(*made);
  parts.helpers.push_back(type);
  Variable* predicate =
      define_hoisted(x, body, x.store.identifier_like(id, x.spelling(id) + '?'), id, "", [=] {
        Variable* value = make.variable("value");
        return make.lambda(
            {value}, false,
            make.call(PrimId::record_p, {make.reference(value), make.reference(type)}));
      });
  parts.predicates.push_back(predicate);
  predicate->sig =
      x.datums.types().arrow({.required = {kAnyType}, .result = TypeId::of(types::Boolean)});
}

void define_data(Expander& x, const Form& form, Body& body) {
  TypeTable& table = x.datums.types();
  const std::vector<Syntax*> pinned = pinned_here(x, form.syntax)->cdr()->items();
  const auto parts = std::make_shared<Declaration>(Declaration{Declaration::Sort::Data});
  const auto clauses = std::make_shared<std::vector<Syntax*>>();
  postponing_errors(x, [&] {
    const DeclaredHead head = parse_head(x, form[0]);
    Variable* data = declare(
        x, body, head.name, form.syntax,
        [&](Variable* variable) {
          parts->type = head.type(table, variable, kDataType);
          return *parts;
        },
        [&x, &table, parts, clauses, head = parse_head(x, pinned[0])](Variable*,
                                                                      Declaration& whole) {
          whole = *parts;
          const std::vector<TypeId> parameters = parameters_of(table, whole.type);
          const TypeId result = apply_type_function(table, whole.type, parameters);
          for (size_t i = 0; i < clauses->size(); ++i) {
            Expander::attempt([&] {
              whole.members[i]->sig = constructor_type(x, head, (*clauses)[i], parameters, result);
            });
          }
        });
    for (size_t i = 1; i < form.size(); ++i) {
      Expander::attempt([&] {
        Syntax* id = x.parse_list(form[i], "a constructor (Name field-type ...)", 1)[0];
        define_constructor(x, body, x.parse_identifier(id), data, *parts);
      });
      if (clauses->size() < parts->members.size()) clauses->push_back(pinned[i]);
    }
  });
}

// Sets the constructor of the clause, and returns its record type.
Variable* resolve_constructor(Expander& x, SyntaxList pattern, TypedNode::Clause& clause) {
  const Meaning meaning = x.look_up(x.parse_identifier(pattern[0])).meaning;
  auto* const* variable = std::get_if<Variable*>(&meaning);
  const Variable* owner = variable != nullptr ? data_type_of(x, **variable) : nullptr;
  if (owner == nullptr) x.reject(kNotConstructor, pattern[0], x.spelling(pattern[0]));
  clause.member = *variable;
  if (!clause.member->sig) throw FormRejected{};
  if (const size_t count = arity_of(x.datums.types(), **variable); count != pattern.size() - 1) {
    x.reject(kFieldCount, pattern[0], clause.member->name, count, pattern.size() - 1);
  }
  const Declaration data = declaration_of(x.datums.types(), owner).value();
  return data.helpers[std::ranges::find(data.members, *variable) - data.members.begin()];
}

// Gives the test and the code of a clause. The test is null if the pattern has an error.
std::pair<Node*, Node*> expand_clause(Expander& x, Variable* subject, Syntax* syntax,
                                      TypedNode::Clause& clause) {
  const Builder make = x.at(syntax);
  const std::vector<Syntax*> parts = syntax->items();
  const auto pattern =
      x.parse_list(parts[0], "a pattern (Constructor name ...) or (label: name)", 1);
  Variable* type = nullptr;
  clause.label = keyword_name(x, pattern[0]);
  if (!clause.label.empty()) {
    if (pattern.size() != 2) x.reject_shape(parts[0], "a pattern (label: name)");

  } else if (!postponing_errors(x, [&] { type = resolve_constructor(x, pattern, clause); })) {
    return {};
  }
  const Environment::Scope scope(x.environment);
  Steps fields;
  for (Syntax* id : SyntaxList(pattern).subspan(1)) {
    Variable* field = bind_local(x, id);
    Node* position = make.constant(jird_fixnum(std::ssize(fields)));
    fields.push_back(
        {clause.variables.emplace_back(field),
         type != nullptr
             ? make.call(PrimId::record_ref,
                         {make.reference(subject), make.reference(type), position})
             : call_support(x, make, "rows", "variant-value", {make.reference(subject)})});
  }
  clause.body = expand_body(x, SyntaxList(parts).subspan(1), syntax);
  Node* test = type != nullptr
                   ? make.call(PrimId::record_p, {make.reference(subject), make.reference(type)})
                   : call_support(x, make, "rows", "has-tag?",
                                  {make.reference(subject), label_constant(x, make, clause.label)});
  return {test, make.let(std::move(fields), clause.body)};
}

Node* expand_cases(Expander& x, const Form& form) {
  Expander::Nesting nesting(x, form.syntax);
  const Builder make = x.at(form.syntax);
  Variable* subject = make.variable("subject");
  TypedNode written{TypedNode::Kind::Cases, {x.expand(form[0])}};
  std::vector<std::pair<Node*, Node*>> branches;
  Node* choice = nullptr;
  for (Syntax* syntax : form.from(1)) {
    nesting.deepen(syntax);
    if (choice != nullptr) x.reject(kElseNotLast, syntax);
    const auto parts = x.parse_list(syntax, "a clause (pattern body ...)", 2);
    TypedNode::Clause& clause = written.clauses.emplace_back(TypedNode::Clause{syntax->span()});
    if (x.is_keyword(parts[0], kElse)) {
      choice = clause.body = expand_body(x, SyntaxList(parts).subspan(1), syntax);
    } else if (branches.emplace_back(expand_clause(x, subject, syntax, clause)).first == nullptr) {
      return faulty_node(x, form.syntax);
    }
  }
  if (choice == nullptr) {
    Node* text =
        make.constant(make_string(x.datums.vm(), "cases needs a value that a clause names"));
    choice = call_primitive(make, "%violation", {text, make.reference(subject)});
  }
  for (size_t i = branches.size(); i-- > 0;) {
    choice = make.branch(branches[i].first, branches[i].second, choice);
  }
  Node* code = make.let({{subject, written.operands[0]}}, choice);
  return typed_node(x, form.syntax, code, std::move(written));
}

constexpr std::array kDataForms{
    CoreForm{"%define-data", define_data, 1, kMany,
             "(define-data (Name parameter ...) (Constructor field-type ...) ...)",
             "Defines a type, its constructors, and a predicate for each."},
    CoreForm{"%cases", expand_cases, 1, kMany,
             "(cases value ((Constructor name ...) body ...) ... [(else body ...)])",
             "Takes a data value or a variant apart. The clauses must cover all that is possible."},
};

}  // namespace

CoreForms data_forms() { return kDataForms; }

}  // namespace jird
