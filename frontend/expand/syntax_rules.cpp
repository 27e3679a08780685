#include "frontend/expand/syntax_rules.h"

#include <algorithm>

#include "frontend/expand/template.h"
#include "frontend/macros/simple_guard.h"

namespace jird {

constexpr CoreForm kSyntaxRules{"syntax-rules", CoreForm::Auxiliary{}, 1, CoreForm::kMany,
                                "(syntax-rules [ellipsis] (literal ...) (pattern template) ...)"};

namespace {

constexpr SourceError<std::string> kNoMatchingRule{"no-matching-rule",
                                                   "no rule of `{}` matches this use"};
constexpr size_t kMaxRulesShown = 5;

std::unique_ptr<Macro> restore(Expander& x, const MacroRecipe& recipe) {
  return compile_syntax_rules(x, *recipe.kind, recipe.source, recipe.definition);
}

class SyntaxRules final : public Macro {
 public:
  SyntaxRules(Expander& x, const MacroRecipe& recipe) : Macro(recipe) {
    RuleKeywords keywords;
    if (!is_gerbil()) keywords.context = definition();
    Syntax* rest = recipe.source;
    if (rest->length() > 1 && rest->car()->is_identifier()) {
      keywords.ellipsis = rest->car()->name();
      rest = rest->cdr();
    }
    for (Syntax* literal : x.parse_list(rest->car(), "a list of literals")) {
      keywords.literals.insert(x.parse_identifier(literal)->name());
    }
    for (Syntax* rule : rest->cdr()->items()) add_rule(x, rule, keywords);
  }

  Syntax* transform(Expander& x, const Mark* mark) const override {
    Syntax* input = is_gerbil() ? mark->use : mark->use->cdr();
    std::vector<Syntax*> matches;
    for (const Rule& rule : rules_) {
      if (rule.pattern.match(x, input, definition(), matches) &&
          (!rule.guard || rule.guard->holds(x, matches, mark))) {
        return rule.replacement.instantiate(x, matches, mark);
      }
    }
    reject_use(x, mark);
  }

  const Macro* in_role(Expander& /*x*/, MacroRole role) const override {
    return role == MacroRole::Identifier && matches_identifier_ ? this : nullptr;
  }

 private:
  struct Rule {
    Syntax* syntax;  // of the pattern
    Pattern pattern;
    std::optional<SimpleGuard> guard;
    Template replacement;
  };

  [[nodiscard]] bool is_gerbil() const { return recipe().kind == &kGerbilRulesKind; }

  void add_rule(Expander& x, Syntax* rule, const RuleKeywords& keywords) {
    const auto parts = is_gerbil() ? x.parse_list(rule, "a rule (pattern [guard] template)", 2, 3)
                                   : x.parse_list(rule, "a rule (pattern template)", 2, 2);
    if (is_gerbil() && parts[0]->is_identifier()) {
      matches_identifier_ = true;
    } else if (!parts[0]->is_pair()) {
      x.reject_shape(parts[0], "a pattern (keyword operand ...)");
    }
    Pattern pattern(x, is_gerbil() ? parts[0] : parts[0]->cdr(), keywords);
    std::optional<SimpleGuard> guard;
    if (parts.size() == 3) guard.emplace(x, parts[1], pattern, keywords);
    Template replacement(x, parts.back(), pattern, keywords);
    rules_.push_back({parts[0], std::move(pattern), std::move(guard), std::move(replacement)});
  }

  [[noreturn]] void reject_use(Expander& x, const Mark* mark) const {
    Diagnostic& error = x.report(kNoMatchingRule, mark->use, x.keyword_of(mark->use));
    for (size_t i = 0; i < std::min(rules_.size(), kMaxRulesShown); ++i) {
      if (mark->hides_template) {
        error.note("expected " + x.store.describe(rules_[i].syntax));
      } else {
        error.label(rules_[i].syntax->span(), rules_[i].guard
                                                  ? "this pattern, or its guard, does not match"
                                                  : "this pattern does not match");
      }
    }
    throw FormRejected{};
  }

  std::vector<Rule> rules_;
  bool matches_identifier_ = false;
};

}  // namespace

constexpr MacroKind kR7rsRulesKind{"syntax-rules", restore};
constexpr MacroKind kGerbilRulesKind{"gerbil-rules", restore};

std::unique_ptr<Macro> compile_syntax_rules(Expander& x, const MacroKind& kind, Syntax* operands,
                                            Context definition) {
  return std::make_unique<SyntaxRules>(x, MacroRecipe{&kind, definition, operands});
}

}  // namespace jird
