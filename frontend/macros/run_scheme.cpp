#include "frontend/macros/run_scheme.h"

#include <sys/time.h>

#include <algorithm>
#include <chrono>
#include <csignal>
#include <cstdlib>
#include <utility>

#include "frontend/interface/interfaces.h"
#include "frontend/libraries/libraries.h"
#include "frontend/macros/syntax_error.h"
#include "runtime/io/port.h"
#include "runtime/state.h"

namespace jird {
namespace {

using std::chrono::microseconds;
using std::chrono::seconds;

constexpr SourceError<std::string_view, int64_t> kTooSlow{
    "endless-transformer", "{} does not end: it was stopped after {} s"};

seconds time_limit() {
  constexpr int64_t kDefault = 10;
  constexpr int64_t kMax = 1'000'000;
  static const char* const kSetting = std::getenv("JIRD_MACRO_SECONDS");
  const int64_t chosen = kSetting == nullptr ? 0 : std::strtoll(kSetting, nullptr, 10);
  return seconds(chosen > 0 ? std::min(chosen, kMax) : kDefault);
}

// Interrupts Scheme once it has used the processor for too long. Only the outermost one counts.
class Watchdog {
 public:
  explicit Watchdog(Vm* vm) : is_outermost_(watched == nullptr) {
    if (!is_outermost_) return;
    [[maybe_unused]] static const auto kPrevious = std::signal(SIGVTALRM, [](int /*signal*/) {
      has_fired = 1;
      interrupt(watched);
    });
    watched = vm;
    has_fired = 0;
    const itimerval timer{{}, {time_limit().count(), 0}};
    setitimer(ITIMER_VIRTUAL, &timer, nullptr);
  }

  // Returns the part of the limit that was used, which is 1 if it has fired.
  [[nodiscard]] double stop() const {
    if (!is_outermost_) return 0;
    const itimerval off{};
    itimerval left{};
    setitimer(ITIMER_VIRTUAL, &off, &left);
    Vm* vm = std::exchange(watched, nullptr);
    if (has_fired != 0) {
      state_of(vm).is_interrupted = false;
      return 1;
    }
    const auto used =
        time_limit() - seconds(left.it_value.tv_sec) - microseconds(left.it_value.tv_usec);
    return std::max(0.0, std::chrono::duration<double>(used) / time_limit());
  }

 private:
  static inline Vm* watched = nullptr;
  static inline volatile std::sig_atomic_t has_fired = 0;
  bool is_outermost_;
};

}  // namespace

Value call_scheme(Expander& x, Value procedure, std::span<const Value> args, Syntax* where,
                  std::string_view activity) {
  const Watchdog watchdog(x.datums.vm());
  const Outcome outcome = call(x.datums.vm(), procedure, args);
  const double used = watchdog.stop();
  // The compiler may end without running anything else.
  flush_open_ports(x.datums.vm());
  if (used >= 1) {
    x.report(kTooSlow, where, activity, time_limit().count())
        .note("JIRD_MACRO_SECONDS sets the limit");
    throw ExpansionAbandoned{};
  }
  if (!outcome.was_raised) {
    x.spend(Work::Match, static_cast<size_t>(used * Budget::kBase));
    return outcome.value;
  }
  if (!state_of(x.datums.vm()).is_interrupted) reject_raised(x, outcome, where, activity);
  Expander::attempt([&] { reject_raised(x, outcome, where, activity); });
  throw ExpansionAbandoned{};
}

Value run_module(Expander& x, Module& module, ast::Node* result, Syntax* where,
                 std::string_view activity) {
  x.spend(Work::Compilation);
  if (!module.is_stdlib) x.libraries.interfaces().note_outside_influence();
  if (module.parent != nullptr) module.add_import(*module.parent);
  const RunningMacro none(x, nullptr);
  return call_scheme(x, x.runner.compile(module, result), {}, where, activity);
}

Value evaluate_for_syntax(Expander& x, Syntax* expression) {
  const size_t errors_before = x.diagnostics.error_count();
  ast::Node* code = nullptr;
  {
    const Environment::NextPhase phase(x.environment);
    code = x.expand(expression);
  }
  if (x.diagnostics.error_count() != errors_before) throw FormRejected{};
  Module& module = x.environment.module();
  return run_module(x, module.at_phase(module.phase + 1), code, expression, "this expression");
}

}  // namespace jird
