#include "frontend/expand/syntax_rules.h"

#include <algorithm>

#include "frontend/expand/template.h"
#include "frontend/macros/simple_guard.h"

namespace jird {

constexpr CoreForm kSyntaxRules{
    "syntax-rules",
    CoreForm::Auxiliary{},
    1,
    kMany,
    "(syntax-rules [ellipsis] (literal ...) (pattern template) ...)",
    "A transformer that replaces a use by the template of the first pattern that fits."};

namespace {

class SyntaxRules final : public Macro {
 public:
  using Macro::Macro;

  Syntax* transform(Expander& x, const Mark* mark) const override {
    compile(x);
    const SyntaxTree tree(x, mark);
    Syntax* input = is_gerbil() ? mark->use : mark->use->cdr();
    std::vector<Syntax*> matches;
    for (const Rule& rule : *rules_) {
      if (rule.pattern.match(tree, input, matches) &&
          (!rule.guard || rule.guard->holds(tree, matches))) {
        return rule.replacement.instantiate(tree, matches);
      }
    }
    std::vector<Syntax*> patterns;
    for (const Rule& rule : *rules_) patterns.push_back(rule.syntax);
    const bool are_guarded =
        std::ranges::any_of(*rules_, [](const Rule& rule) { return rule.guard.has_value(); });
    reject_unmatched_use(x, mark->use, patterns, are_guarded);
  }

  const Macro* in_role(Expander& x, MacroRole role) const override {
    if (role != MacroRole::Identifier || !is_gerbil()) return nullptr;
    compile(x);
    return std::ranges::any_of(*rules_, &Syntax::is_identifier, &Rule::syntax) ? this : nullptr;
  }

  // For a macro from an interface file, this waits for the first use.
  void compile(Expander& x) const {
    if (rules_) return;
    x.store.keep_scratch();
    RuleKeywords keywords;
    if (!is_gerbil() && !definition().module->is_stdlib) keywords.context = definition();
    Syntax* rest = recipe().source;
    if (rest->length() > 1 && rest->car()->is_identifier()) {
      keywords.ellipsis = rest->car()->name();
      rest = rest->cdr();
    }
    for (Syntax* literal : x.parse_list(rest->car(), "a list of literals")) {
      keywords.literals.insert(x.parse_identifier(literal)->name());
    }
    std::vector<Rule> rules;
    for (Syntax* rule : rest->cdr()->items()) rules.push_back(compile_rule(x, rule, keywords));
    rules_ = std::move(rules);
  }

 private:
  struct Rule {
    Syntax* syntax;  // of the pattern
    Pattern pattern;
    std::optional<SimpleGuard> guard;
    Template replacement;
  };

  [[nodiscard]] bool is_gerbil() const { return recipe().kind == &kGerbilRulesKind; }

  Rule compile_rule(Expander& x, Syntax* rule, const RuleKeywords& keywords) const {
    const auto parts = is_gerbil() ? x.parse_list(rule, "a rule (pattern [guard] template)", 2, 3)
                                   : x.parse_list(rule, "a rule (pattern template)", 2, 2);
    if (!parts[0]->is_pair() && !(is_gerbil() && parts[0]->is_identifier())) {
      x.reject_shape(parts[0], "a pattern (keyword operand ...)");
    }
    Pattern pattern(x, is_gerbil() ? parts[0] : parts[0]->cdr(), keywords);
    std::optional<SimpleGuard> guard;
    if (parts.size() == 3) guard.emplace(x, parts[1], pattern, keywords);
    Template replacement(x, parts.back(), pattern.variables(), keywords);
    return {parts[0], std::move(pattern), std::move(guard), std::move(replacement)};
  }

  mutable std::optional<std::vector<Rule>> rules_;
};

}  // namespace

constexpr MacroKind kR7rsRulesKind{"syntax-rules", restore_as<SyntaxRules>};
constexpr MacroKind kGerbilRulesKind{"gerbil-rules", restore_as<SyntaxRules>};

std::unique_ptr<Macro> compile_syntax_rules(Expander& x, const MacroKind& kind, Syntax* operands,
                                            Context definition) {
  auto macro = std::make_unique<SyntaxRules>(MacroRecipe{&kind, definition, operands});
  macro->compile(x);
  return macro;
}

}  // namespace jird
