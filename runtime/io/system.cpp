// The process and the clock.
#include <cstdlib>
#include <ctime>
#include <string>
#include <vector>

#include "runtime/io/port.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"

extern "C" char** environ;

using namespace jird;

namespace {

constexpr int64_t kJiffiesPerSecond = 1'000'000;
constexpr int64_t kNanosecondsPerSecond = 1'000'000'000;

timespec read_clock(clockid_t clock) {
  timespec now{};
  clock_gettime(clock, &now);
  return now;
}

// The system keeps 8 bits of a status, and a failure must not turn into a success by that.
int exit_status(Value v) {
  if (v == JIRD_TRUE || v == JIRD_VOID || v == jird_fixnum(0)) return EXIT_SUCCESS;
  const int low_bits = jird_is_fixnum(v) ? static_cast<uint8_t>(jird_fixnum_value(v)) : 0;
  return low_bits != 0 ? low_bits : EXIT_FAILURE;
}

}  // namespace

Value jird_command_line(Vm* vm) {
  std::vector<Value> arguments;
  for (const char* argument : command_line(vm)) arguments.push_back(make_string(vm, argument));
  return make_list(vm, arguments);
}

Value jird_get_environment_variable(Vm* vm, Value name) {
  const std::string text = string_to_utf8(name);
  if (text.find_first_of(std::string_view("=\0", 2)) != std::string::npos) return JIRD_FALSE;
  const char* value = std::getenv(text.c_str());
  return value != nullptr ? make_string(vm, value) : JIRD_FALSE;
}

Value jird_get_environment_variables(Vm* vm) {
  std::vector<Value> variables;
  for (char** entry = environ; *entry != nullptr; ++entry) {
    const std::string_view text = *entry;
    const size_t equals = text.find('=');
    if (equals == std::string_view::npos) continue;
    variables.push_back(make_pair(vm, make_string(vm, text.substr(0, equals)),
                                  make_string(vm, text.substr(equals + 1))));
  }
  return make_list(vm, variables);
}

Value jird_exit_now(Vm* vm, Value status) { exit_program(vm, exit_status(status)); }

Value jird_current_second(Vm* vm) {
  const timespec now = read_clock(CLOCK_REALTIME);
  return jird_flonum(vm, static_cast<double>(now.tv_sec) +
                             static_cast<double>(now.tv_nsec) / kNanosecondsPerSecond);
}

Value jird_current_jiffy(Vm* vm) {
  const timespec now = read_clock(CLOCK_MONOTONIC);
  return jird_fixnum(now.tv_sec * kJiffiesPerSecond +
                     now.tv_nsec / (kNanosecondsPerSecond / kJiffiesPerSecond));
}

Value jird_jiffies_per_second(Vm* vm) { return jird_fixnum(kJiffiesPerSecond); }
