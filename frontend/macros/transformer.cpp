#include "frontend/macros/transformer.h"

#include <algorithm>
#include <memory>

#include "frontend/expand/syntax_rules.h"
#include "frontend/macros/procedural.h"
#include "frontend/macros/simple_guard.h"
#include "frontend/macros/syntax_case.h"

namespace jird {
namespace {

constexpr SourceError<std::string> kOnlyPattern{"misplaced-keyword",
                                                "`{}` has a meaning only in a pattern"};

// The recipe's source is the role, and its meanings are those of `with_role`.
class RoleMacro final : public Macro {
 public:
  using Macro::Macro;

  Syntax* transform(Expander& x, const Mark* mark) const override {
    if (ordinary() == nullptr) x.reject(kOnlyPattern, mark->use, x.keyword_of(mark->use));
    return x.apply_macro(*ordinary(), mark->use);
  }

  const Macro* in_role(Expander& x, MacroRole role) const override {
    if (x.datums[recipe().source->atom()] == jird_fixnum(static_cast<int>(role))) {
      return std::get<const Macro*>(recipe().meanings[0]);
    }
    return ordinary() == nullptr ? nullptr : ordinary()->in_role(x, role);
  }

 private:
  [[nodiscard]] const Macro* ordinary() const {
    const auto* macro = std::get_if<const Macro*>(&recipe().meanings[1]);
    return macro == nullptr ? nullptr : *macro;
  }
};

bool is_keyword(const Meaning& meaning) {
  return std::holds_alternative<const Macro*>(meaning) ||
         std::holds_alternative<const CoreForm*>(meaning);
}

bool has_only_simple_guards(Expander& x, const Form& rules) {
  return std::ranges::all_of(rules.from(1), [&](Syntax* rule) {
    return rule->length() != 3 || SimpleGuard::covers(x, rule->cdr()->car());
  });
}

// Gives `Unbound` unless `core` is one of the forms that list rules.
Meaning compile_rules(Expander& x, const CoreForm* core, Syntax* syntax, Context definition) {
  if (core != &kSyntaxRules && core != &kGerbilSyntaxRules && core != &kIdentifierRules) return {};
  const Form form = x.parse(syntax, *core);
  if (core == &kSyntaxRules) {
    return x.keep(compile_syntax_rules(x, kR7rsRulesKind, syntax->cdr(), definition));
  }
  const Meaning rules =
      has_only_simple_guards(x, form)
          ? x.keep(compile_syntax_rules(x, kGerbilRulesKind, syntax->cdr(), definition))
          : ProceduralMacro::define(x, syntax, definition, [&] {
              return expand_rules_procedure(x, syntax->cdr(), syntax);
            });
  return core == &kIdentifierRules ? with_role(x, MacroRole::AssignName, rules, rules) : rules;
}

Meaning r7rs_transformer(Expander& x, Syntax* syntax, Context definition) {
  if (syntax->is_identifier()) {
    if (const Meaning alias = x.resolve(syntax).meaning; is_keyword(alias)) return alias;
  }
  const CoreForm* core = x.expand_macros(syntax);
  const Meaning rules = compile_rules(x, core, syntax, definition);
  if (std::holds_alternative<Unbound>(rules)) {
    x.reject_shape(syntax, "a transformer (syntax-rules ...)");
  }
  return rules;
}

// Rules need no evaluator, so they are recognized before the phase changes.
Meaning gerbil_transformer(Expander& x, Syntax* syntax, Context definition) {
  if (syntax->is_pair() && syntax->car()->is_identifier()) {
    const Meaning head = x.look_up(syntax->car()).meaning;
    if (const auto* core = std::get_if<const CoreForm*>(&head)) {
      const Meaning rules = compile_rules(x, *core, syntax, definition);
      if (!std::holds_alternative<Unbound>(rules)) return rules;
    }
  }
  return ProceduralMacro::define(x, syntax, definition, [&] { return x.expand(syntax); });
}

template <typename Action>
Meaning or_broken(Action action) {
  Meaning meaning = Broken{};
  Expander::attempt([&] { meaning = action(); });
  return meaning;
}

// As an expression, it makes the object that the form stands for in a definition.
ast::Node* expand_identifier_rules(Expander& x, const Form& form) {
  return x.at(form.syntax)
      .call(x.expand(x.library_name("gerbil/core/macro-objects", "%setq-macro", form.syntax)),
            {expand_rules_procedure(x, form.syntax->cdr(), form.syntax)});
}

}  // namespace

constexpr CoreForm kIdentifierRules{
    "identifier-rules",
    expand_identifier_rules,
    1,
    kMany,
    "(identifier-rules (literal ...) (pattern [guard] template) ...)",
    "A transformer whose patterns also match the keyword alone, and `(set! keyword value)`."};
constexpr MacroKind kRoleKind{"role", restore_as<RoleMacro>};

Meaning expand_r7rs_transformer(Expander& x, Syntax* syntax, Context definition) {
  return or_broken([&] { return r7rs_transformer(x, syntax, definition); });
}

Meaning expand_gerbil_transformer(Expander& x, Syntax* syntax, Context definition) {
  return or_broken([&] { return gerbil_transformer(x, syntax, definition); });
}

Meaning with_role(Expander& x, MacroRole role, Meaning special, Meaning ordinary) {
  if (std::holds_alternative<Broken>(special) || std::holds_alternative<Broken>(ordinary)) {
    return Broken{};
  }
  Syntax* source = x.store.atom(jird_fixnum(static_cast<int>(role)), {});
  return x.keep(std::make_unique<RoleMacro>(
      MacroRecipe{&kRoleKind, x.environment.here(), source, {special, ordinary}}));
}

}  // namespace jird
