// A pattern or a template is not turned into code. The code passes its key to a primitive.
#include "frontend/macros/syntax_case.h"

#include <array>
#include <memory>
#include <unordered_set>

#include "frontend/macros/quoted_syntax.h"
#include "frontend/macros/tables.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<std::string> kOutsideTemplate{
    "pattern-variable-as-value", "`{0}` is a pattern variable; write #'{0} for what it matched"};

Node* call_primitive(const Builder& make, std::string_view name, Nodes args) {
  return make.call(*find_prim(name), std::move(args));
}

// It is always local, so no interface file has its kind.
class BoundPatternVariable final : public Macro {
 public:
  BoundPatternVariable(Context definition, Variable* matches, PatternVariable variable)
      : Macro({nullptr, definition}), matches_(matches), variable_(variable) {}

  static const BoundPatternVariable* find(Expander& x, const Syntax* id) {
    const Meaning meaning = x.look_up(id).meaning;
    const auto* macro = std::get_if<const Macro*>(&meaning);
    return macro == nullptr ? nullptr : dynamic_cast<const BoundPatternVariable*>(*macro);
  }

  [[nodiscard]] uint32_t depth() const { return variable_.depth; }
  [[nodiscard]] Node* match(const Builder& make) const {
    return make.call(PrimId::vector_ref,
                     {make.reference(matches_), make.constant(jird_fixnum(variable_.index))});
  }

  Syntax* transform(Expander& x, const Mark* mark) const override {
    Syntax* use = mark->use;
    x.reject(kOutsideTemplate, use->is_pair() ? use->car() : use, x.keyword_of(use));
  }
  const Macro* in_role(Expander& /*x*/, MacroRole /*role*/) const override { return this; }

 private:
  Variable* matches_;  // holds a vector
  PatternVariable variable_;
};

// The pattern variables in a template, each once.
class TemplateVariables {
 public:
  TemplateVariables(Expander& x, Syntax* syntax) : x_(x) { collect(syntax); }

  std::vector<Syntax*> entries;  // (variable . depth)
  Nodes matches;

 private:
  void collect(Syntax* syntax) {
    const Expander::Nesting nesting(x_, syntax);
    x_.spend(Work::Syntax);
    for (; syntax->is_pair(); syntax = syntax->cdr()) collect(syntax->car());
    if (syntax->is_vector()) collect(syntax->elements());
    if (!syntax->is_identifier() || !seen_.insert(syntax->name()).second) return;
    if (const auto* variable = BoundPatternVariable::find(x_, syntax)) {
      Syntax* depth = x_.store.atom(jird_fixnum(variable->depth()), {});
      entries.push_back(x_.store.pair(syntax, depth, {}));
      matches.push_back(variable->match(x_.at(syntax)));
    }
  }

  Expander& x_;
  std::unordered_set<const Name*> seen_;
};

Node* expand_template(Expander& x, Syntax* syntax) {
  TemplateVariables variables(x, syntax);
  const Source source = Source::of(syntax);
  Syntax* quoted =
      x.store.pair(syntax, x.store.list(variables.entries, x.store.null({}), {}), source);
  compile_template(x, quoted);
  if (syntax->is_identifier() && !variables.matches.empty()) return variables.matches[0];
  const Builder make = x.at(syntax);
  const Datum key = add_quoted_syntax(x, quoted);
  return call_primitive(
      make, "%fill-template",
      {make.constant(x.datums[key]), make.call(PrimId::vector, std::move(variables.matches))});
}

// `operands` is the list ((literal ...) clause ...).
template <typename ExpandResult>
Node* expand_clauses(Expander& x, Variable* subject, Syntax* operands, const Syntax* owner,
                     ExpandResult expand_result) {
  std::vector<std::vector<Syntax*>> clauses;
  std::vector<Syntax*> heads{operands->car()};
  for (Syntax* clause : operands->cdr()->items()) {
    clauses.push_back(x.parse_list(clause, "a clause (pattern [guard] result)", 2, 3));
    heads.push_back(clauses.back()[0]);
  }
  Syntax* quoted = x.store.list(heads, x.store.null({}), Source::of(owner));
  const std::vector<Pattern> patterns = compile_patterns(x, quoted);
  const Datum key = add_quoted_syntax(x, quoted);
  const Builder make = x.at(owner);
  const auto call = [&](std::string_view primitive, Value last) {
    return call_primitive(
        make, primitive,
        {make.constant(x.datums[key]), make.reference(subject), make.constant(last)});
  };

  struct Branch {
    Variable* matches;
    Node* test;
    Node* result;
  };
  std::vector<Branch> branches;
  bool are_guarded = false;
  Expander::Nesting nesting(x, owner);
  for (size_t i = 0; i < clauses.size(); ++i) {
    nesting.deepen(heads[i + 1]);
    const Environment::Scope scope(x.environment);
    Variable* matches = make.variable("matches");
    for (const auto& [name, variable] : patterns[i].variables()) {
      x.environment.bind(
          name,
          {x.keep(std::make_unique<BoundPatternVariable>(x.environment.here(), matches, variable)),
           heads[i + 1]->span()});
    }
    Node* test = make.reference(matches);
    if (clauses[i].size() == 3) {
      are_guarded = true;
      test = make.branch(test, x.expand(clauses[i][1]), make.constant(JIRD_FALSE));
    }
    branches.push_back({matches, test, expand_result(clauses[i].back())});
  }

  Node* rest = call("%reject-syntax", jird_boolean(are_guarded));
  for (size_t i = branches.size(); i-- > 0;) {
    const auto [matches, test, result] = branches[i];
    rest = make.let({{matches, call("%match-syntax", jird_fixnum(static_cast<int64_t>(i)))}},
                    make.branch(test, result, rest));
  }
  return rest;
}

Node* expand_syntax_case(Expander& x, const Form& form) {
  const Builder make = x.at(form.syntax);
  Variable* subject = make.variable("stx");
  Node* value = x.expand(form[0]);
  return make.let({{subject, value}},
                  expand_clauses(x, subject, form.syntax->cdr()->cdr(), form.syntax,
                                 [&](Syntax* result) { return x.expand(result); }));
}

Node* expand_syntax_rules(Expander& x, const Form& form) {
  return expand_rules_procedure(x, form.syntax->cdr(), form.syntax);
}

Node* expand_syntax(Expander& x, const Form& form) { return expand_template(x, form[0]); }

// A mark of its own makes the syntax mean what it does here, whichever macro gives it out.
Node* expand_quote_syntax(Expander& x, const Form& form) {
  const Mark* seal = x.store.new_mark(x.environment.template_context(), form.syntax, false);
  const Builder make = x.at(form.syntax);
  const Datum key = add_quoted_syntax(x, x.store.wrap(form[0], seal));
  return call_primitive(make, "%quoted-syntax", {make.constant(x.datums[key])});
}

constexpr std::array kSyntaxCaseForms{
    CoreForm{"syntax-case", expand_syntax_case, 2, kMany,
             "(syntax-case value (literal ...) (pattern [guard] result) ...)",
             "Matches syntax against patterns, and evaluates the first result whose guard holds."},
    CoreForm{"syntax", expand_syntax, 1, 1, "(syntax template)",
             "Makes syntax from a template, with the pattern variables filled in. Also written "
             "#'template."},
    CoreForm{"quote-syntax", expand_quote_syntax, 1, 1, "(quote-syntax form)",
             "The form as a syntax object, whose names keep the meaning that they have here."},
};

}  // namespace

constexpr CoreForm kGerbilSyntaxRules{
    "syntax-rules",
    expand_syntax_rules,
    1,
    kMany,
    "(syntax-rules (literal ...) (pattern [guard] template) ...)",
    "A transformer that replaces a use by the template of the first pattern that fits."};

Node* expand_rules_procedure(Expander& x, Syntax* operands, const Syntax* owner) {
  const Builder make = x.at(owner);
  Variable* subject = make.variable("stx");
  return make.lambda({subject}, false,
                     expand_clauses(x, subject, operands, owner,
                                    [&](Syntax* result) { return expand_template(x, result); }));
}

CoreForms syntax_case_forms() { return kSyntaxCaseForms; }

}  // namespace jird
