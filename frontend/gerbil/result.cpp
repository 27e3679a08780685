#include "frontend/gerbil/result.h"

#include <string>
#include <utility>

#include "frontend/classes/annotation.h"

namespace jird {
namespace {

using Claimed = ast::Claim::Kind;

constexpr SourceError<std::string> kMisplacedMaybe{
    "misplaced-maybe", "`{}` is no expression; it has a meaning only after `=>`, as a result type"};
constexpr SourceError<std::string> kMalformedMaybe{"malformed-maybe",
                                                   "`{0}` takes exactly one type: `({0} Type)`"};
constexpr SourceError<std::string> kShadowedMaybe{
    "shadowed-maybe", "`{}` has another meaning here, so it does not make a result type"};
constexpr SourceError<std::string> kMalformedResult{
    "malformed-result", "expected `Type` or `(Maybe Type)` after `=>`, but got `{}`"};

ast::Node* reject_maybe(Expander& x, const Form& form) {
  x.reject(kMisplacedMaybe, form.syntax, x.keyword_of(form.syntax));
}

// The result of an interface's method is parsed for each procedure that has it, but reported once.
[[noreturn]] void reject_once(Expander& x, const SourceError<std::string>& kind, Syntax* where,
                              const std::string& shown) {
  if (!x.diagnostics.is_pending(kind, where->span(), shown)) x.report(kind, where, shown);
  throw FormRejected{};
}

[[noreturn]] void reject_other(Expander& x, Syntax* type) {
  if (!x.store.starts_with(type, kMaybe.name)) {
    reject_once(x, kMalformedResult, type, x.store.describe(type));
  }
  Diagnostic& error = x.report(kShadowedMaybe, type, x.keyword_of(type));
  if (const Span binding = x.look_up(type->car()).span) error.label(binding, "it is bound here");
  throw FormRejected{};
}

}  // namespace

constexpr CoreForm kMaybe{
    "Maybe",
    reject_maybe,
    0,
    kMany,
    "(Maybe Type)",
    "After `=>`, a result that is #f or of the type. It is checked when the procedure returns.",
    true};

ResultType parse_result_type(Expander& x, Syntax* written) {
  Syntax* base = written;
  for (; base->is_pair(); base = base->cdr()->car()) {
    x.spend(Work::Syntax);
    if (!x.is_keyword(base->car(), kMaybe)) reject_other(x, base);
    if (!base->is_list() || base->length() != 2)
      reject_once(x, kMalformedMaybe, base, x.keyword_of(base));
  }
  if (x.is_keyword(base, kMaybe)) reject_once(x, kMalformedMaybe, base, x.spelling(base));
  if (starts_contract(x, base)) reject_other(x, base);
  const TypeName name = resolve_type(x, base);
  return {name, {static_type(x, name), base != written}, base != written, written};
}

ast::Node* declare_result(Expander& x, const ResultType& result, ast::Node* body, bool is_trusted) {
  const Builder make = x.at(result.written);
  if (result.name.is("t") || (result.name.is("void") && !result.is_maybe)) {
    return make.claim(Claimed::Has, {}, body);
  }
  if (!result.is_maybe) {
    return make.claim(is_trusted ? Claimed::TrustedResult : Claimed::ProvenResult, result.type,
                      body);
  }
  if (!result.name.is_interface()) body = make.claim(Claimed::MaybeResult, result.type, body);
  ast::Variable* value = make.variable("the result");
  Steps steps{{value, body}};
  ast::Variable* checked = enforce(x, make, value, {result.name, Trust::Nullable}, steps);
  return make.claim(Claimed::MaybeCheck, result.type,
                    make.let(std::move(steps), make.reference(checked)));
}

}  // namespace jird
