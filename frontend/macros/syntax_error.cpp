#include "frontend/macros/syntax_error.h"

#include <optional>
#include <utility>
#include <vector>

#include "runtime/classes/exceptions.h"
#include "runtime/control/report.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr SourceError<std::string_view, std::string> kRaised{"raised-in-macro", "{} failed: {}"};

// The latest syntax error. Its message is what tells it from others, since a handler may have
// turned it into an instance of a class.
struct LatestError {
  std::optional<Datum> message;
  std::vector<Diagnostic> diagnostics;
  bool was_abandoned = false;
};

bool has_message(Vm* vm, Value raised, Value message) {
  const std::optional<ErrorParts> parts = error_parts(vm, raised);
  return parts && parts->message == message;
}

// Outside a macro, there is no form whose budget the work could be charged to.
Value run_with_own_budget(const SyntaxValues& values,
                          const std::function<Value(const SyntaxValues&)>& body) {
  static const Syntax kNowhere{};
  const Expander::SavedBudget outer(values.x);
  values.x.renew_budget(&kNowhere);
  return body(values);
}

}  // namespace

Value fail_with_syntax_error(Vm* vm, std::string_view message) {
  return fail(vm, message, {}, ErrorKind::Syntax);
}

Value run_hosted(Vm* vm, const std::function<Value(const SyntaxValues&)>& body) {
  Expander& x = *state_of(vm).expander;
  const SyntaxValues values(x);
  const size_t first = x.diagnostics.pending().size();
  std::optional<RaisedSyntaxError> raised;
  bool was_abandoned = false;
  try {
    return values.mark() != nullptr ? body(values) : run_with_own_budget(values, body);
  } catch (const RaisedSyntaxError& error) {
    raised = error;
  } catch (const ExpansionAbandoned&) {
    was_abandoned = true;
  } catch (const FormRejected&) {
    was_abandoned = false;
  }
  std::vector<Diagnostic> diagnostics = x.diagnostics.withdraw(first);
  if (!raised) {
    raised = {make_string(vm, diagnostics.empty() ? "bad syntax" : diagnostics[0].message),
              JIRD_NULL};
  }
  x.state<LatestError>() = {x.datums.hold(raised->message), std::move(diagnostics), was_abandoned};
  vm->failure = make_failure(vm, raised->message, raised->irritants, ErrorKind::Syntax);
  return JIRD_FAILED;
}

void mention_use(const SyntaxValues& values, const Syntax* culprit, Diagnostic& error) {
  const Mark* mark = values.mark();
  if (mark == nullptr || culprit->origin() != nullptr) return;
  if (culprit->span().begin == mark->use->span().begin || !mark->use->span()) return;
  error.label(mark->use->span(),
              fmt::format("in this use of `{}`", values.x.keyword_of(mark->use)));
}

void reject_raised(Expander& x, const Outcome& outcome, Syntax* where, std::string_view activity) {
  const LatestError latest = std::exchange(x.state<LatestError>(), {});
  Vm* vm = x.datums.vm();
  if (latest.message && has_message(vm, outcome.value, x.datums[*latest.message])) {
    for (const Diagnostic& diagnostic : latest.diagnostics) x.diagnostics.add(diagnostic);
    if (latest.was_abandoned) throw ExpansionAbandoned{};
    throw FormRejected{};
  }
  Diagnostic& error = x.report(kRaised, where, activity, describe_raised(vm, outcome.value));
  const jird_site* site = jird_is_kind(failure_of(vm, outcome.value), JIRD_ERROR)
                              ? site_of_raised(vm, outcome.value)
                              : outcome.site;
  if (site != nullptr && site->file() != nullptr) {
    const Span span = x.sources.span_at(site->file(), site->line, site->column);
    if (!span || span.begin != where->span().begin) {
      error.notes.insert(error.notes.begin(),
                         {span, span ? "raised here" : "raised at " + place_of(site)});
    }
  }
  throw FormRejected{};
}

}  // namespace jird
