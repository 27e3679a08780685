#include "frontend/macros/transformer.h"

#include <algorithm>

#include "frontend/expand/syntax_rules.h"
#include "frontend/macros/simple_guard.h"

namespace jird {

constexpr CoreForm kGerbilSyntaxRules{
    "syntax-rules", CoreForm::Auxiliary{}, 1, CoreForm::kMany,
    "(syntax-rules (literal ...) (pattern [guard] template) ...)"};

namespace {

bool has_only_simple_guards(Expander& x, const Form& rules) {
  return std::ranges::all_of(rules.from(1), [&](Syntax* rule) {
    return rule->length() != 3 || SimpleGuard::covers(x, rule->cdr()->car());
  });
}

Meaning transformer_or_reject(Expander& x, Syntax* syntax, Context definition) {
  if (syntax->is_identifier()) {
    const Meaning alias = x.resolve(syntax).meaning;
    if (std::holds_alternative<const Macro*>(alias) ||
        std::holds_alternative<const CoreForm*>(alias)) {
      return alias;
    }
  }
  const CoreForm* core = x.expand_macros(syntax);
  if (core == &kSyntaxRules) {
    x.parse(syntax, *core);
    return x.keep(compile_syntax_rules(x, kR7rsRulesKind, syntax->cdr(), definition));
  }
  if (core == &kGerbilSyntaxRules && has_only_simple_guards(x, x.parse(syntax, *core))) {
    return x.keep(compile_syntax_rules(x, kGerbilRulesKind, syntax->cdr(), definition));
  }
  x.reject_shape(syntax, "a transformer (syntax-rules ...)");
}

}  // namespace

Meaning expand_transformer(Expander& x, Syntax* syntax, Context definition) {
  Meaning meaning = Broken{};
  Expander::attempt([&] { meaning = transformer_or_reject(x, syntax, definition); });
  return meaning;
}

}  // namespace jird
