// The start of an executable that carries the evaluator.
#include <cstdio>
#include <exception>
#include <span>
#include <stdexcept>

#include "backend/evaluator/session.h"
#include "frontend/deep_stack.h"
#include "frontend/interface/interfaces.h"
#include "runtime/control/reentry.h"
#include "runtime/state.h"

namespace jird {
namespace {

[[noreturn]] void run(const jird_hosted_program& program, std::span<char* const> arguments) {
  const Machine machine;
  state_of(machine.vm()).arguments = arguments;
  // It keeps off the installed interface files, which a later jird may have written.
  Session session(machine.vm(), {.stdlib_dir = program.stdlib_dir}, program.native_dir);
  for (const auto& [id, path, bytes, size] :
       std::span(program.interfaces, program.interface_count)) {
    session.frontend.interfaces().embed({id, path, {bytes, size}});
  }
  if (!session.evaluator.native_units().install(*program.unit)) {
    throw std::runtime_error(
        "this program was linked with an outdated prelude; run `make` for jird");
  }
  call_and_exit(machine.vm(), program.unit->start);
}

}  // namespace
}  // namespace jird

int jird_run_hosted(const jird_hosted_program* program, int argc, char** argv) {
  try {
    return jird::run_on_deep_stack(
        [&]() -> int { jird::run(*program, {argv, static_cast<size_t>(argc)}); });
  } catch (const std::exception& error) {
    std::fprintf(stderr, "error: %s\n", error.what());
    return jird::kErrorStatus;
  }
}
