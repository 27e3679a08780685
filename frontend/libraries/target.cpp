#include "frontend/libraries/target.h"

#include <unordered_set>

#include "frontend/expand/expander.h"
#include "frontend/interface/interface.h"

namespace jird {
namespace {

struct Platforms {
  [[maybe_unused]] static constexpr bool kKeepsNoParts = true;

  Platform host = this_platform();
  Platform target = host;
  int shift = 0;  // from phase 0 of the program to phase 0 of the module that is being expanded
  std::unordered_set<const Module*> consulting;
};

}  // namespace

void set_target(Expander& x, const Platform& target) { x.state<Platforms>().target = target; }

bool is_cross_compiling(Expander& x) {
  const auto& platforms = x.state<Platforms>();
  return platforms.target != platforms.host;
}

int current_phase(Expander& x) {
  const Module* module = x.environment.here().module;
  if (module == nullptr) return 0;
  // In a build, only a macro can have called `eval`.
  return module->phase + (module->is_interactive ? 1 : 0);
}

bool is_for_target(Expander& x) {
  return is_cross_compiling(x) && x.state<Platforms>().shift + current_phase(x) <= 0;
}

const Platform& consult_platform(Expander& x) {
  auto& platforms = x.state<Platforms>();
  platforms.consulting.insert(&interface::file_module_of(x.environment.module()));
  return is_for_target(x) ? platforms.target : platforms.host;
}

bool has_consulted_platform(Expander& x, const Module& module) {
  return x.state<Platforms>().consulting.contains(&module);
}

PhaseShift::PhaseShift(Expander& x, int phases)
    : shift_(x.state<Platforms>().shift), phases_(phases) {
  shift_ += phases_;
}

PhaseShift::~PhaseShift() { shift_ -= phases_; }

}  // namespace jird
