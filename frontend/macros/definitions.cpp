// Gerbil's forms that define keywords.
#include <array>
#include <memory>

#include "frontend/expand/body.h"
#include "frontend/macros/tables.h"
#include "frontend/macros/transformer.h"

namespace jird {
namespace {

// (keyword . operands), with one of Gerbil's own keywords, in the place of `form`.
Syntax* make_use(Expander& x, std::string_view keyword, Syntax* operands, const Form& form) {
  return x.store.pair(x.library_name("jird/gerbil", keyword, form.syntax), operands,
                      Source::of(form.syntax));
}

Meaning transformer(Expander& x, Syntax* syntax) {
  return expand_gerbil_transformer(x, syntax, x.environment.here());
}

// Of (define keyword (literal ...) rule ...).
Meaning rules_of(Expander& x, const Form& form) {
  return transformer(x, make_use(x, "syntax-rules", form.syntax->cdr()->cdr(), form));
}

void define_rules(Expander& x, const Form& form, Body& body) {
  body.define_keyword(form[0], rules_of(x, form));
}

void define_rules_for_match(Expander& x, const Form& form, Body& body) {
  body.define_keyword(form[0], with_role(x, MacroRole::Pattern, rules_of(x, form), Unbound{}));
}

void define_syntax_for_match(Expander& x, const Form& form, Body& body) {
  const Meaning in_pattern = transformer(x, form[1]);
  const Meaning elsewhere = form.size() == 3 ? transformer(x, form[2]) : Unbound{};
  body.define_keyword(form[0], with_role(x, MacroRole::Pattern, in_pattern, elsewhere));
}

void define_rule(Expander& x, const Form& form, Body& body) {
  if (!form[0]->is_pair()) x.reject_shape(form[0], "a pattern (keyword operand ...)");
  const Source source = Source::of(form.syntax);
  Syntax* keyword = x.parse_identifier(form[0]->car());
  Syntax* pattern =
      x.store.pair(x.store.identifier_like(keyword, "_"), form[0]->cdr(), Source::of(form[0]));
  Syntax* rule = x.store.pair(pattern, form.syntax->cdr()->cdr(), source);
  Syntax* null = x.store.null(source);
  Syntax* operands = x.store.list(std::array{null, rule}, null, source);
  body.define_keyword(keyword, transformer(x, make_use(x, "syntax-rules", operands, form)));
}

void define_syntax(Expander& x, const Form& form, Body& body) {
  if (form[0]->is_pair()) {
    Syntax* operands =
        x.store.pair(form[0]->cdr(), form.syntax->cdr()->cdr(), Source::of(form.syntax));
    body.define_keyword(form[0]->car(), transformer(x, make_use(x, "lambda", operands, form)));
    return;
  }
  if (form.size() != 2) x.reject_shape(form.syntax, "(defsyntax keyword value)");
  body.define_keyword(form[0], transformer(x, form[1]));
}

// `Environment` sees through an alias, so it is never asked to transform.
class Alias final : public Macro {
 public:
  using Macro::Macro;
  Syntax* transform(Expander& /*x*/, const Mark* mark) const override { return mark->use; }
};

// The target may be defined later, so an alias holds its name. One such as `##car` has no binding.
void define_alias(Expander& x, const Form& form, Body& body) {
  Syntax* target = x.parse_identifier(form[1]);
  if (x.spelling(target).find('#') != std::string::npos) {
    body.define_keyword(form[0], x.resolve(target).meaning);
    return;
  }
  const MacroRecipe recipe{&kAliasKind, x.environment.here(), target};
  body.define_keyword(form[0], x.keep(std::make_unique<Alias>(recipe)));
  body.add_effect([&x, target]() -> ast::Node* {
    x.resolve(target);
    return nullptr;
  });
}

constexpr std::string_view kRulesUsage =
    "(defrules keyword (literal ...) (pattern [guard] template) ...)";
constexpr std::string_view kSyntaxUsage =
    "(defsyntax keyword value) or (defsyntax (keyword stx) body ...)";
constexpr std::array kDefinitionsForms{
    CoreForm{"defrules", define_rules, 2, kMany, kRulesUsage,
             "Defines a macro that replaces a use by the template of the first pattern that fits."},
    CoreForm{"define-rules", define_rules, 2, kMany, kRulesUsage, "The same as `defrules`."},
    CoreForm{"defrule", define_rule, 2, 3, "(defrule (keyword pattern ...) [guard] template)",
             "Defines a macro with one pattern and its template."},
    CoreForm{
        "defsyntax", define_syntax, 2, kMany, kSyntaxUsage,
        "Defines a macro by a procedure from syntax to syntax, or binds a keyword to any value."},
    CoreForm{"defsyntax-for-import", define_syntax, 2, kMany, kSyntaxUsage,
             "Defines a macro that gives an import set."},
    CoreForm{"defsyntax-for-export", define_syntax, 2, kMany, kSyntaxUsage,
             "Defines a macro that gives an export set."},
    CoreForm{"defsyntax-for-import-export", define_syntax, 2, kMany, kSyntaxUsage,
             "Defines a macro that gives an import or export set."},
    CoreForm{"defsyntax-for-match", define_syntax_for_match, 2, 3,
             "(defsyntax-for-match keyword pattern-transformer [transformer])",
             "Defines a pattern for `match`, and perhaps an ordinary macro of the same name."},
    CoreForm{"defrules-for-match", define_rules_for_match, 2, kMany, kRulesUsage,
             "Defines a pattern for `match`, by rules."},
    CoreForm{"defalias", define_alias, 2, 2, "(defalias new-name name)",
             "Gives any binding a second name."},
    CoreForm{"define-alias", define_alias, 2, 2, "(define-alias new-name name)",
             "The same as `defalias`."},
};

}  // namespace

constexpr MacroKind kAliasKind{"alias", restore_as<Alias>};

CoreForms keyword_definition_forms() { return kDefinitionsForms; }

}  // namespace jird
