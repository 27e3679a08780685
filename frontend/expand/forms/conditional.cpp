// The forms that choose. Each builds its chain of tests in a loop, however long it is.
#include "frontend/expand/forms/conditional.h"

#include <array>
#include <utility>

#include "frontend/expand/body.h"
#include "frontend/gerbil/forms.h"
#include "runtime/io/dialect.h"

namespace jird {

constexpr CoreForm kElse{
    .name = "else",
    .usage = "(else body ...)",
    .doc = "Starts the clause that is taken if no other is, in `cond`, `case` and their like."};
constexpr CoreForm kArrow{.name = "=>",
                          .usage = "(test => procedure)",
                          .doc =
                              "In a clause, passes the value of the test to a procedure. After "
                              "parameters, starts a result type."};

namespace {

using ast::Node;
using ast::Variable;

template <Dialect kDialect>
Node* expand_branch(Expander& x, SyntaxList forms, Syntax* owner) {
  if (kDialect == Dialect::R7rs) return x.expand_sequence(forms, owner);
  Node* body = nullptr;
  const bool is_sound = Expander::attempt([&] { body = expand_body(x, forms, owner); });
  return is_sound ? body : x.at(owner).unspecified();
}

Node* expand_if(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  const Nodes parts = x.expand_each(form.operands);
  return make.branch(parts[0], parts[1], parts.size() == 3 ? parts[2] : make.unspecified());
}

template <Dialect kDialect>
Node* expand_when(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  Node* test = x.expand(form[0]);
  Node* body = expand_branch<kDialect>(x, form.from(1), form.syntax);
  return make.branch(test, body, make.unspecified());
}

template <Dialect kDialect>
Node* expand_unless(Expander& x, const Form& form) {
  Node* node = expand_when<kDialect>(x, form);
  auto& branch = std::get<ast::If>(node->form);
  std::swap(branch.consequent, branch.alternative);
  return node;
}

Node* expand_and(Expander& x, const Form& form) {
  if (form.size() == 0) return x.at(form.syntax).constant(JIRD_TRUE);
  Chain chain(x, form.syntax);
  for (size_t i = 0; i + 1 < form.size(); ++i) chain.require(form[i], x.expand(form[i]));
  return chain.finish(x.expand(form.operands.back()));
}

Node* expand_or(Expander& x, const Form& form) {
  if (form.size() == 0) return x.at(form.syntax).constant(JIRD_FALSE);
  Chain chain(x, form.syntax);
  for (size_t i = 0; i + 1 < form.size(); ++i) chain.accept(form[i], x.expand(form[i]));
  return chain.finish(x.expand(form.operands.back()));
}

bool has_arrow(Expander& x, Syntax* clause) {
  return clause->length() > 1 && x.is_keyword(clause->cdr()->car(), kArrow);
}

// What follows the test. After `=>`, it is a procedure that receives `argument`, or in Gerbil a
// macro.
template <Dialect kDialect>
Node* expand_consequent(Expander& x, Syntax* clause, Variable* argument) {
  const std::vector<Syntax*> parts = clause->cdr()->items();
  if (argument == nullptr || !has_arrow(x, clause))
    return expand_branch<kDialect>(x, parts, clause);
  if (parts.size() != 2) x.reject_shape(clause, "one procedure after `=>`");
  if (kDialect == Dialect::Gerbil && parts[1]->is_identifier()) {
    return expand_call_on(x, parts[1], argument);
  }
  const Builder make = x.at(clause);
  return make.call(x.expand(parts[1]), {make.reference(argument)});
}

template <Dialect kDialect>
Node* expand_cond(Expander& x, const Form& form) {
  Chain chain(x, form.syntax);
  for (size_t i = 0; i < form.size(); ++i) {
    Syntax* clause = form[i];
    const auto parts = x.parse_list(clause, "a clause (test expression ...)", 1);
    if (is_else_clause(x, form, i)) {
      if (parts.size() == 1) x.reject_shape(clause, "an expression after `else`");
      return chain.finish(expand_consequent<kDialect>(x, clause, nullptr));
    }
    Node* test = x.expand(parts[0]);
    if (parts.size() == 1) {
      chain.accept(clause, test);
      continue;
    }
    Variable* tested = has_arrow(x, clause) ? x.at(clause).variable("value") : nullptr;
    chain.add(clause, test, expand_consequent<kDialect>(x, clause, tested), tested);
  }
  return chain.finish(x.at(form.syntax).unspecified());
}

template <Dialect kDialect>
Node* expand_membership(Expander& x, Variable* key, Syntax* data) {
  const Builder make = x.at(data);
  const auto items = x.parse_list(data, "a list of data");
  if (items.empty()) return make.constant(JIRD_FALSE);
  const auto matches = [&](Syntax* datum) {
    x.spend(Work::Expression, 4);
    if (kDialect == Dialect::Gerbil) return equals_datum(x, key, datum);
    return make.call(PrimId::eqv_p, {make.reference(key), x.quote(datum)});
  };
  Chain chain(x, data);
  for (size_t i = 0; i + 1 < items.size(); ++i) {
    chain.add(items[i], matches(items[i]), make.constant(JIRD_TRUE));
  }
  return chain.finish(matches(items.back()));
}

template <Dialect kDialect>
Node* expand_case(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  Variable* key = make.variable("key");
  Steps steps{{key, x.expand(form[0])}};
  Chain chain(x, form.syntax);
  Node* otherwise = nullptr;
  for (size_t i = 1; i < form.size(); ++i) {
    const auto parts = x.parse_list(form[i], "a clause ((datum ...) expression ...)", 2);
    if (is_else_clause(x, form, i)) {
      otherwise = expand_consequent<kDialect>(x, form[i], key);
    } else {
      Node* test = expand_membership<kDialect>(x, key, parts[0]);
      chain.add(form[i], test, expand_consequent<kDialect>(x, form[i], key));
    }
  }
  return make.let(std::move(steps), chain.finish(otherwise ? otherwise : make.unspecified()));
}

constexpr std::array kConditionalForms{
    CoreForm{"if", expand_if, 2, 3, "(if test consequent [alternative])",
             "Evaluates the consequent unless the test gives #f, and else the alternative."},
    CoreForm{"when", expand_when<Dialect::R7rs>, 2, kMany, "(when test expression ...)",
             "Evaluates the rest unless the test gives #f."},
    CoreForm{"unless", expand_unless<Dialect::R7rs>, 2, kMany, "(unless test expression ...)",
             "Evaluates the rest if the test gives #f."},
    CoreForm{"and", expand_and, 0, kMany, "(and expression ...)",
             "Evaluates until one gives #f, and gives the last value, or #t if there is none."},
    CoreForm{"or", expand_or, 0, kMany, "(or expression ...)",
             "Gives the first value that is not #f, and evaluates no more."},
    CoreForm{"cond", expand_cond<Dialect::R7rs>, 1, kMany, "(cond (test expression ...) ...)",
             "Runs the first clause whose test does not give #f."},
    CoreForm{"case", expand_case<Dialect::R7rs>, 2, kMany,
             "(case key ((datum ...) expression ...) ...)",
             "Runs the first clause with a datum that is eqv? to the key."},
};
constexpr std::array kGerbilForms{
    CoreForm{"when", expand_when<Dialect::Gerbil>, 2, kMany, "(when test body ...)",
             "Evaluates the rest unless the test gives #f."},
    CoreForm{"unless", expand_unless<Dialect::Gerbil>, 2, kMany, "(unless test body ...)",
             "Evaluates the rest if the test gives #f."},
    CoreForm{"cond", expand_cond<Dialect::Gerbil>, 0, kMany, "(cond (test body ...) ...)",
             "Runs the first clause whose test does not give #f."},
    CoreForm{"case", expand_case<Dialect::Gerbil>, 1, kMany,
             "(case key ((datum ...) body ...) ...)",
             "Runs the first clause with a datum that is equal? to the key."},
};

}  // namespace

void Chain::add(const Syntax* where, Node* test, Node* consequent, Variable* tested) {
  const Builder make = x_.at(where);
  Node* branch = make.branch(tested ? make.reference(tested) : test, consequent, nullptr);
  link(where, tested ? make.let({{tested, test}}, branch) : branch,
       &std::get<ast::If>(branch->form).alternative);
}

void Chain::require(const Syntax* where, Node* test) {
  const Builder make = x_.at(where);
  Node* branch = make.branch(test, nullptr, make.constant(JIRD_FALSE));
  link(where, branch, &std::get<ast::If>(branch->form).consequent);
}

void Chain::accept(const Syntax* where, Node* test) {
  Variable* value = x_.at(where).variable(std::string(kAcceptedValue));
  add(where, test, x_.at(where).reference(value), value);
}

Node* Chain::finish(Node* otherwise) {
  *open_end_ = otherwise;
  return first_;
}

void Chain::link(const Syntax* where, Node* node, Node** open_end) {
  nesting_.deepen(where);
  *open_end_ = node;
  open_end_ = open_end;
}

Node* equals_datum(Expander& x, Variable* variable, Syntax* datum) {
  const Builder make = x.at(datum);
  Node* constant = x.quote(datum);
  const Value value = x.datums[std::get<ast::Constant>(constant->form).datum];
  const PrimId test = jird_is_equal_only_to_itself(value) ? PrimId::eq_p : PrimId::equal_p;
  return make.call(test, {make.reference(variable), constant});
}

bool is_else_clause(Expander& x, const Form& form, size_t index) {
  if (!x.is_keyword(form[index]->car(), kElse)) return false;
  if (index + 1 != form.size()) x.reject(kElseNotLast, form[index]);
  return true;
}

CoreForms conditional_forms() { return kConditionalForms; }
CoreForms gerbil_conditional_forms() { return kGerbilForms; }

}  // namespace jird
