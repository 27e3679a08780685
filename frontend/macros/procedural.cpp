#include "frontend/macros/procedural.h"

#include <algorithm>
#include <array>
#include <memory>
#include <unordered_set>
#include <utility>

#include "frontend/checker.h"
#include "frontend/expand/body.h"
#include "frontend/libraries/libraries.h"
#include "frontend/macros/conversion.h"
#include "frontend/macros/run_scheme.h"
#include "frontend/macros/syntax_values.h"
#include "frontend/macros/tables.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string, std::string> kNotTransformer{
    "not-a-transformer", "`{}` cannot be used here: it is bound to {}, which is not a transformer"};
constexpr SourceError<> kLocalBeginSyntax{
    "not-top-level", "`begin-syntax` may stand only at the top level of a module"};

// Those whose `begin-syntax` had an error. To run their macros would only give more.
using FaultyModules = std::unordered_set<const Module*>;

Module& next_phase(Module& module) { return module.at_phase(module.phase + 1); }

// Whether nobody can tell when it is computed.
bool is_inert(const Node* code) {
  return std::holds_alternative<ast::Lambda>(code->form) ||
         std::holds_alternative<ast::CaseLambda>(code->form) ||
         std::holds_alternative<ast::Constant>(code->form);
}

std::string the_macro(Expander& x, Syntax* use) {
  return fmt::format("the macro `{}`", x.keyword_of(use));
}

// Gives `%transformer-of`.
Value transformer_finder(Expander& x, Syntax* use) {
  struct Finder {
    std::optional<Datum> procedure;
  };
  std::optional<Datum>& finder = x.state<Finder>().procedure;
  if (!finder) {
    Module& module = x.libraries.load_internal("gerbil/core/macro-objects", use);
    const Meaning meaning = module.find(x.store.name("%transformer-of"))->meaning;
    Node* code = x.at(use).reference(std::get<ast::Variable*>(meaning));
    finder = x.datums.hold(run_module(x, module, code, use, the_macro(x, use)));
  }
  return x.datums[*finder];
}

void begin_syntax(Expander& x, const Form& form, Body& /*body*/) {
  if (x.environment.here().depth != 0) x.reject(kLocalBeginSyntax, form.syntax);
  Module& module = next_phase(x.environment.module());
  const size_t errors_before = x.diagnostics.error_count();
  Steps steps;
  {
    const Expander::Nesting nesting(x, form.syntax);
    const Expander::SavedBudget budget(x);
    const Environment::NextPhase phase(x.environment);
    Body body(x);
    for (Syntax* inner : form.operands) body.add(inner);
    steps = body.finish();
  }
  for (const ast::Binding& step : steps) {
    run_checker(x, module, step.value, errors_before);
    module.add_step(step);
  }
  const bool may_wait =
      module.is_stdlib || std::ranges::all_of(steps, is_inert, &ast::Binding::value);
  const bool succeeded = x.diagnostics.error_count() == errors_before &&
                         (may_wait || Expander::attempt([&] {
                            run_module(x, module, nullptr, form.syntax, "`begin-syntax`");
                          }));
  if (!succeeded && !module.is_interactive) x.state<FaultyModules>().insert(&module);
}

Node* eval_when_compile(Expander& x, const Form& form) {
  if (!x.environment.module().is_interactive) evaluate_for_syntax(x, form[0]);
  return x.at(form.syntax).unspecified();
}

constexpr std::array kProceduralForms{
    CoreForm{"begin-syntax", begin_syntax, 0, kMany, "(begin-syntax form ...)",
             "Holds definitions and expressions for the code of macros. They run in the compiler."},
    CoreForm{"eval-when-compile", eval_when_compile, 1, 1, "(eval-when-compile expression)",
             "Evaluates the expression in the compiler, for its effects."},
};

}  // namespace

constexpr MacroKind kProceduralKind{"procedural", restore_as<ProceduralMacro>};

Meaning ProceduralMacro::define(Expander& x, Syntax* where, Context definition,
                                const std::function<Node*()>& expand_value) {
  Module& module = next_phase(*definition.module);
  const size_t errors_before = x.diagnostics.error_count();
  Node* code = nullptr;
  {
    const Environment::NextPhase phase(x.environment);
    code = expand_value();
  }
  run_checker(x, module, code, errors_before);
  if (x.diagnostics.error_count() != errors_before || x.state<FaultyModules>().contains(&module)) {
    return Broken{};
  }

  MacroRecipe recipe{&kProceduralKind, definition};
  const bool is_local = x.environment.here().depth != 0;
  if (!is_local) {
    ast::Variable* variable = x.at(where).variable("transformer");
    module.add_variable(*variable);
    module.add_step({variable, named_after(variable, code)});
    recipe.meanings.emplace_back(variable);
  }
  auto macro = std::make_unique<ProceduralMacro>(std::move(recipe));
  if (is_local) macro->local_code_ = code;
  if (!module.is_stdlib && !is_inert(code)) {
    macro->compute(x, where, "this expression");
  }
  return x.keep(std::move(macro));
}

Value ProceduralMacro::value(Expander& x, Syntax* use) const {
  if (!value_) compute(x, use, fmt::format("the definition of `{}`", x.keyword_of(use)));
  return x.datums[*value_];
}

void ProceduralMacro::compute(Expander& x, Syntax* use, std::string_view activity) const {
  if (std::exchange(was_started_, true)) throw FormRejected{};
  Node* code = local_code_ != nullptr
                   ? local_code_
                   : x.at(use).reference(std::get<ast::Variable*>(recipe().meanings[0]));
  value_ = x.datums.hold(run_module(x, next_phase(*definition().module), code, use, activity));
}

Value ProceduralMacro::method(Expander& x, std::string_view role, Syntax* use) const {
  if (!jird_is_record(value(x, use))) return JIRD_FALSE;
  const Value finder = transformer_finder(x, use);
  const std::array args{value(x, use), intern(x.datums.vm(), role)};
  return call_scheme(x, finder, args, use, the_macro(x, use));
}

Syntax* ProceduralMacro::transform(Expander& x, const Mark* mark) const {
  x.spend(Work::TransformerCall);
  Syntax* use = mark->use;
  Value procedure = value(x, use);
  if (!jird_is_procedure(procedure)) procedure = method(x, "form", use);
  if (!jird_is_procedure(procedure)) {
    x.reject(kNotTransformer, use, x.keyword_of(use),
             x.store.describe(to_syntax(x, value(x, use), {})));
  }
  const RunningMacro running(x, mark);
  const SyntaxValues values(x);
  return values.syntax(
      call_scheme(x, procedure, std::array{values.handle(use)}, use, the_macro(x, use)));
}

const Macro* ProceduralMacro::in_role(Expander& x, MacroRole role) const {
  if (role == MacroRole::Identifier) return this;
  const std::string_view name = role == MacroRole::Pattern      ? "match"
                                : role == MacroRole::AssignName ? "setq"
                                                                : "setf";
  const Value procedure = method(x, name, x.store.null({}));
  if (!jird_is_procedure(procedure)) return nullptr;
  auto macro = std::make_unique<ProceduralMacro>(recipe());
  macro->value_ = x.datums.hold(procedure);
  return x.keep(std::move(macro));
}

CoreForms phase_forms() { return kProceduralForms; }

}  // namespace jird
