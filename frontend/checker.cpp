#include "frontend/checker.h"

#include "frontend/expand/expander.h"
#include "frontend/typed/declarations.h"

namespace jird {
namespace {

struct ActiveChecker {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;

  Checker* checker = nullptr;
};

}  // namespace

void set_checker(Expander& x, Checker& checker) { x.state<ActiveChecker>().checker = &checker; }

void run_checker(Expander& x, Module& module, ast::Node* open_form, size_t errors_before) {
  const bool is_expanded = x.diagnostics.error_count() == errors_before;
  finish_declarations(x, module);
  if (is_expanded) x.state<ActiveChecker>().checker->check(x, module, open_form);
}

}  // namespace jird
