#include "frontend/expand/expander.h"

#include "frontend/expand/fixed_budget.h"
#include "frontend/expand/suggestions.h"
#include "frontend/libraries/libraries.h"
#include "frontend/macros/conversion.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

using ast::Node;

constexpr SourceError<std::string> kUnbound{"unbound", "`{}` is not defined"};
constexpr SourceError<std::string> kDuplicate{"duplicate-binding", "`{}` is bound twice"};
constexpr SourceError<std::string> kKeywordAsValue{"keyword-as-value",
                                                   "`{}` is syntax, and cannot be used as a value"};
constexpr SourceError<std::string> kMisplacedKeyword{"misplaced-keyword",
                                                     "`{}` has no meaning here"};
constexpr SourceError<> kMisplacedDefinition{"misplaced-definition",
                                             "expected an expression, but this is a definition"};
constexpr SourceError<> kEmptyCall{"empty-call",
                                   "`()` is not an expression; the empty list is `'()`"};
constexpr SourceError<> kDottedCall{"dotted-call",
                                    "the arguments of a call cannot end in a dotted tail"};
constexpr SourceError<> kCircularCode{"circular-code", "only a literal may be circular"};
constexpr SourceError<std::string, std::string_view> kMalformed{"malformed-form",
                                                                "malformed `{}`: expected {}"};
constexpr SourceError<std::string_view, std::string> kWrongShape{"wrong-shape",
                                                                 "expected {}, but got `{}`"};
constexpr SourceError<uint32_t> kTooDeep{"too-deep", "this is nested more than {} levels deep"};
constexpr SourceError<std::string> kEndless{"endless-expansion",
                                            "the expansion of `{}` does not end, or is too large"};
constexpr SourceError<> kTooLarge{"too-large", "this form is too large to expand"};

constexpr size_t kBudgetPerSourceByte = 64;
// A chain of this many macro uses that runs into the depth limit is taken for the cause.
constexpr size_t kSuspiciousChain = 1000;
constexpr size_t kMaxUseNotes = 3;

size_t chain_length(const Mark* mark) {
  size_t length = 0;
  for (; mark != nullptr; mark = mark->use->origin()) ++length;
  return length;
}

// The keyword carries no marks: what counts is its binding around the place of the expansion.
const Macro* find_implicit(const Expander& x, const Name* keyword) {
  if (!x.environment.module().is_gerbil) return nullptr;
  const Meaning meaning = x.environment.resolve(keyword).meaning;
  const auto* macro = std::get_if<const Macro*>(&meaning);
  return macro == nullptr ? nullptr : *macro;
}

// Says so if the name is bound at a neighbouring phase.
bool explain_phase(Expander& x, const Syntax* id, Diagnostic& error) {
  const auto [module, depth] = x.environment.here();
  if (!module->is_gerbil) return false;
  const int phase = module->phase > 0 ? module->phase - 1 : 1;
  const Binding other = x.environment.resolve(id->name(), {&module->at_phase(phase), depth});
  if (std::holds_alternative<Unbound>(other.meaning)) return false;
  error.label(other.span, module->phase > 0
                              ? "this binding is for run time; the code of a macro sees only "
                                "`begin-syntax` and `for-syntax` imports"
                              : "this binding is only for the code of macros");
  return true;
}

}  // namespace

Syntax* first_use(Syntax* syntax) {
  while (syntax->origin() != nullptr) syntax = syntax->origin()->use;
  return syntax;
}

Expander::Expander(SourceMap& sources, Datums& datums, Diagnostics& diagnostics,
                   Libraries& libraries, Runner& runner)
    : sources(sources),
      datums(datums),
      diagnostics(diagnostics),
      libraries(libraries),
      runner(runner) {
  state_of(datums.vm()).expander = this;
}

Node* Expander::expand(Syntax* syntax) {
  try {
    return expand_or_reject(syntax);
  } catch (const FormRejected&) {
    return at(syntax).unspecified();
  }
}

Node* Expander::expand_or_reject(Syntax* syntax) {
  const Nesting nesting(*this, syntax);
  spend(Work::Expression);
  if (const CoreForm* core = expand_macros(syntax)) return expand_core_form(syntax, *core);
  switch (syntax->kind()) {
    case Syntax::Kind::Identifier:
      if (Syntax* replacement = apply_implicit(implicit_reference_, syntax)) {
        return expand_or_reject(replacement);
      }
      return expand_reference(syntax);
    case Syntax::Kind::Pair:
      if (Syntax* replacement = apply_implicit(implicit_call_, syntax)) {
        return expand_or_reject(replacement);
      }
      return expand_call(syntax);
    case Syntax::Kind::Null:
      reject(kEmptyCall, syntax);
    case Syntax::Kind::Cycle:
      reject(kCircularCode, syntax);
    default:
      return quote(syntax);
  }
}

Syntax* Expander::apply_implicit(const Name* keyword, Syntax* syntax) {
  const Macro* macro = find_implicit(*this, keyword);
  if (macro == nullptr) return nullptr;
  const Source source = Source::of(syntax);
  Syntax* operands = syntax->is_pair() ? syntax : store.pair(syntax, store.null(source), source);
  return apply_macro(*macro, store.pair(store.identifier(keyword, source), operands, source));
}

Node* Expander::expand_reference(Syntax* id) {
  if (is_dotted(id)) return hooks.expand_dotted(*this, id);
  const Meaning meaning = resolve(id).meaning;
  if (const auto* variable = std::get_if<ast::Variable*>(&meaning)) {
    return at(id).reference(*variable);
  }
  if (const auto* prim = std::get_if<PrimId>(&meaning)) return at(id).primitive(*prim);
  reject(kKeywordAsValue, id, spelling(id));
}

Node* Expander::expand_core_form(Syntax* syntax, const CoreForm& core) {
  if (const auto* expression = std::get_if<CoreForm::Expression>(&core.expand)) {
    return (*expression)(*this, parse(syntax, core));
  }
  if (const auto* splice = std::get_if<CoreForm::Splice>(&core.expand)) {
    return expand_sequence((*splice)(*this, parse(syntax, core)), syntax);
  }
  if (std::holds_alternative<CoreForm::Definition>(core.expand)) {
    reject(kMisplacedDefinition, syntax);
  }
  reject(kMisplacedKeyword, syntax->car(), spelling(syntax->car()));
}

Node* Expander::expand_call(Syntax* syntax) {
  Syntax* head = syntax->car();
  // An unknown operator may be syntax, and then errors in its operands would be noise.
  const bool is_plain_name = head->is_identifier() && !is_dotted(head) &&
                             find_implicit(*this, implicit_reference_) == nullptr;
  if (is_plain_name && !attempt([&] { resolve(head); })) {
    const auto [verdict, is_new] = may_be_syntax_.try_emplace(head->name()->symbol);
    if (is_new) verdict->second = may_be_syntax(*this, head);
    if (verdict->second) throw FormRejected{};
  }
  if (!syntax->is_list()) {
    reject(syntax->tail()->kind() == Syntax::Kind::Cycle ? kCircularCode : kDottedCall, syntax);
  }
  if (is_dotted(head)) return hooks.expand_dotted(*this, syntax);
  Node* callee = expand(head);
  return at(syntax).call(callee, expand_each(syntax->cdr()->items()));
}

Nodes Expander::expand_each(SyntaxList forms) {
  Nodes nodes;
  nodes.reserve(forms.size());
  for (Syntax* form : forms) nodes.push_back(expand(form));
  return nodes;
}

Node* Expander::expand_sequence(SyntaxList forms, const Syntax* owner) {
  if (forms.empty()) return at(owner).unspecified();
  Steps effects;
  for (Syntax* form : forms.first(forms.size() - 1)) effects.push_back({nullptr, expand(form)});
  return at(owner).let(std::move(effects), expand(forms.back()));
}

Node* Expander::quote(Syntax* datum) {
  const Value value = to_datum(datum);
  check_literal(*this, datum, value);
  return at(datum).constant(value);
}

Value Expander::to_datum(Syntax* syntax) {
  const size_t available = budget_.left / static_cast<size_t>(Work::Syntax);
  size_t fuel = available;
  const Value value = store.to_value(syntax, fuel);
  if (value == JIRD_FAILED) abandon_endless();
  spend(Work::Syntax, available - fuel);
  return value;
}

const CoreForm* Expander::expand_macros(Syntax*& syntax) {
  for (;;) {
    if (syntax->is_identifier()) {
      Syntax* replacement = expand_as(MacroRole::Identifier, syntax, syntax);
      if (replacement == nullptr) return nullptr;
      syntax = replacement;
      continue;
    }
    if (!syntax->is_pair() || !syntax->car()->is_identifier()) return nullptr;
    const Meaning meaning = look_up(syntax->car()).meaning;
    if (const auto* core = std::get_if<const CoreForm*>(&meaning)) return *core;
    const auto* macro = std::get_if<const Macro*>(&meaning);
    if (macro == nullptr) return nullptr;
    syntax = apply_macro(**macro, syntax);
  }
}

Syntax* Expander::apply_macro(const Macro& macro, Syntax* use) {
  const Module& home = *macro.definition().module;
  const int shift = environment.module().phase - home.phase;
  const Mark* mark = store.new_mark(macro.definition(), use, home.is_stdlib, shift);
  budget_.latest_mark = mark;
  spend(Work::MacroUse);
  return macro.transform(*this, mark);
}

Syntax* Expander::expand_as(MacroRole role, Syntax* keyword, Syntax* use) {
  if (!keyword->is_identifier()) return nullptr;
  const Meaning meaning = look_up(keyword).meaning;
  const auto* named = std::get_if<const Macro*>(&meaning);
  const Macro* macro = named == nullptr ? nullptr : (*named)->in_role(*this, role);
  return macro == nullptr ? nullptr : apply_macro(*macro, use);
}

const Macro* Expander::keep(std::unique_ptr<Macro> macro) {
  store.keep_scratch();
  return macros_.emplace_back(std::move(macro)).get();
}

std::string Expander::keyword_of(Syntax* use) const {
  const Syntax* keyword = use->is_pair() ? use->car() : use;
  return keyword->is_identifier() ? spelling(keyword) : "(...)";
}

Binding Expander::look_up(const Syntax* id) {
  spend(Work::Syntax, id->name()->mark_count);
  return environment.resolve(id->name());
}

Binding Expander::resolve(Syntax* id) {
  Binding binding = look_up(id);
  if (std::holds_alternative<Unbound>(binding.meaning) && hooks.resolve_unbound != nullptr) {
    binding.meaning = hooks.resolve_unbound(*this, id);
  }
  const bool is_unbound = std::holds_alternative<Unbound>(binding.meaning);
  if (!is_unbound && !std::holds_alternative<Broken>(binding.meaning)) return binding;
  spend(Work::Rejection);
  if (is_unbound && !diagnostics.is_pending(kUnbound, id->span(), spelling(id))) {
    Diagnostic& error = diagnostics.report(kUnbound, id->span(), spelling(id));
    if (!explain_phase(*this, id, error)) suggest_binding(*this, id, error);
    trace(error, id);
  }
  throw FormRejected{};
}

Syntax* Expander::library_name(std::string_view module_id, std::string_view name, Syntax* where) {
  Module& module = libraries.load_internal(module_id, where);
  environment.module().add_import(module);
  return store.wrap(store.atom(intern(datums.vm(), name), {}),
                    store.new_mark({&module, 0}, where, true, environment.module().phase));
}

bool Expander::is_keyword(const Syntax* syntax, const CoreForm& keyword) {
  if (!syntax->is_identifier()) return false;
  const Meaning meaning = look_up(syntax).meaning;
  if (std::holds_alternative<Unbound>(meaning)) return store.is_spelled(syntax, keyword.name);
  return meaning == Meaning(&keyword);
}

ast::Variable* Expander::new_variable(Syntax* id) {
  return at(id).variable(spelling(parse_identifier(id)));
}

void Expander::bind(Syntax* id, Meaning meaning) {
  const Binding* earlier = environment.find_innermost(parse_identifier(id)->name());
  if (earlier != nullptr && !earlier->is_imported) {
    report(kDuplicate, id, spelling(id)).label(earlier->span, "first bound here");
    return;
  }
  environment.bind(id->name(), {meaning, id->span()});
}

ast::Variable* Expander::bind_variable(Syntax* id) {
  ast::Variable* variable = new_variable(id);
  bind(id, variable);
  return variable;
}

Form Expander::parse(Syntax* syntax, const CoreForm& core) {
  const size_t count = syntax->length() - 1;
  const bool has_bad_tail = !syntax->is_list() && !core.may_be_dotted;
  if (has_bad_tail || count < core.min_operands || count > core.max_operands) {
    reject(kMalformed, syntax, spelling(syntax->car()), core.usage);
  }
  spend(Work::Match, count);
  return {syntax, syntax->cdr()->items()};
}

std::vector<Syntax*> Expander::parse_list(Syntax* syntax, std::string_view expected, size_t min,
                                          size_t max) {
  if (!syntax->is_list() || syntax->length() < min || syntax->length() > max) {
    reject_shape(syntax, expected);
  }
  spend(Work::Syntax, syntax->length());
  return syntax->items();
}

Syntax* Expander::parse_identifier(Syntax* syntax) {
  if (!syntax->is_identifier()) reject_shape(syntax, "a name");
  return syntax;
}

std::string Expander::parse_string(Syntax* syntax, std::string_view expected) {
  if (syntax->kind() != Syntax::Kind::Atom || !jird_is_kind(datums[syntax->atom()], JIRD_STRING)) {
    reject_shape(syntax, expected);
  }
  return string_to_utf8(datums[syntax->atom()]);
}

void Expander::reject_shape(Syntax* syntax, std::string_view expected) {
  reject(kWrongShape, syntax, expected, store.describe(syntax));
}

Diagnostic& Expander::trace(Diagnostic& error, const Syntax* where) {
  if (diagnostics.pending_error_count() > Diagnostics::kMaxShown) throw ExpansionAbandoned{};
  size_t notes = 0;
  Span shown = where->span();
  for (const Mark* mark = where->origin(); mark != nullptr; mark = mark->use->origin()) {
    Syntax* use = mark->use;
    const bool is_first_use = use->origin() == nullptr;
    if (!use->span() || use->span().begin == shown.begin) continue;
    if (notes >= kMaxUseNotes && !is_first_use) continue;
    shown = use->span();
    error.label(shown, fmt::format("in this use of `{}`", keyword_of(use)));
    ++notes;
  }
  return error;
}

void Expander::renew_budget(const Syntax* form) {
  const size_t usual = Budget::kBase + kBudgetPerSourceByte * sources.size();
  budget_ = {state<FixedBudget>().work.value_or(usual), form};
}

void Expander::spend(Work work, size_t count) {
  const size_t cost = static_cast<size_t>(work) * count;
  if (cost > budget_.left) abandon_endless();
  budget_.left -= cost;
}

void Expander::abandon_too_deep(const Syntax* where) {
  if (chain_length(where->origin()) > kSuspiciousChain) budget_.latest_mark = where->origin();
  if (chain_length(budget_.latest_mark) > kSuspiciousChain) abandon_endless();
  report(kTooDeep, where, ast::kMaxDepth);
  throw ExpansionAbandoned{};
}

void Expander::abandon_endless() {
  if (budget_.latest_mark == nullptr) {
    report(kTooLarge, budget_.form);
  } else {
    Syntax* use = first_use(budget_.latest_mark->use);
    report(kEndless, use, keyword_of(use));
  }
  throw ExpansionAbandoned{};
}

}  // namespace jird
