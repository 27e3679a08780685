#include "frontend/expand/syntax_rules.h"

#include <array>

#include "frontend/expand/template.h"

namespace jird {

constexpr CoreForm kSyntaxRules{"syntax-rules", CoreForm::Auxiliary{}, 1, CoreForm::kMany,
                                "(syntax-rules [ellipsis] (literal ...) (pattern template) ...)"};

namespace {

constexpr SourceError<std::string> kNoMatchingRule{"no-matching-rule",
                                                   "no rule of `{}` matches this use"};
constexpr size_t kMaxRulesShown = 5;

std::unique_ptr<Macro> restore(Expander& x, const MacroRecipe& recipe) {
  return compile_syntax_rules(x, x.parse(recipe.source, kSyntaxRules), recipe.definition);
}

constexpr MacroKind kKind{"syntax-rules", restore};

class SyntaxRules final : public Macro {
 public:
  SyntaxRules(Expander& x, const Form& form, Context definition)
      : Macro({&kKind, definition, form.syntax}) {
    RuleKeywords keywords;
    SyntaxList rest = form.operands;
    if (rest.size() > 1 && rest[0]->is_identifier()) {
      keywords.ellipsis = rest[0]->name();
      rest = rest.subspan(1);
    }
    for (Syntax* literal : x.parse_list(rest[0], "a list of literals")) {
      keywords.literals.insert(x.parse_identifier(literal)->name());
    }
    for (Syntax* rule : rest.subspan(1)) {
      const auto parts = x.parse_list(rule, "a rule (pattern template)", 2, 2);
      if (!parts[0]->is_pair()) x.reject_shape(parts[0], "a pattern (keyword operand ...)");
      Pattern pattern(x, parts[0]->cdr(), keywords);
      Template replacement(x, parts[1], pattern, keywords);
      rules_.push_back({parts[0], std::move(pattern), std::move(replacement)});
    }
  }

  Syntax* transform(Expander& x, const Mark* mark) const override {
    std::vector<Syntax*> matches;
    for (const Rule& rule : rules_) {
      if (rule.pattern.match(x, mark->use->cdr(), definition(), matches)) {
        return rule.replacement.instantiate(x, matches, mark);
      }
    }
    reject_use(x, mark);
  }

 private:
  struct Rule {
    Syntax* syntax;  // of the pattern
    Pattern pattern;
    Template replacement;
  };

  [[noreturn]] void reject_use(Expander& x, const Mark* mark) const {
    Diagnostic& error = x.report(kNoMatchingRule, mark->use, x.spelling(mark->use->car()));
    for (size_t i = 0; i < std::min(rules_.size(), kMaxRulesShown); ++i) {
      if (mark->hides_template) {
        error.note("expected " + x.store.describe(rules_[i].syntax));
      } else {
        error.label(rules_[i].syntax->span(), "this pattern does not match");
      }
    }
    throw FormRejected{};
  }

  std::vector<Rule> rules_;
};

}  // namespace

MacroKinds transformer_kinds() {
  static constexpr std::array kKinds{&kKind};
  return kKinds;
}

std::unique_ptr<Macro> compile_syntax_rules(Expander& x, const Form& form, Context definition) {
  return std::make_unique<SyntaxRules>(x, form, definition);
}

}  // namespace jird
