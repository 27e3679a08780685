// Whose features a module is expanded with. When a program is built for another platform, its own
// code gets the target's, and what runs at compile time gets this machine's.
#pragma once

#include "runtime/os/platform.h"

namespace jird {

class Expander;
struct Module;

// Call it before anything is expanded.
void set_target(Expander& x, const Platform& target);
bool is_cross_compiling(Expander& x);

// Whether the code that is being expanded will run on another platform than this one.
bool is_for_target(Expander& x);
// Where that code will run. The expansion of its module then counts as depending on the platform.
const Platform& consult_platform(Expander& x);
// Of a file's own module. What it imports is not looked at.
bool has_consulted_platform(Expander& x, const Module& module);

// While it lives, the modules that load are for so many phases higher.
class PhaseShift {
 public:
  PhaseShift(Expander& x, int phases);
  ~PhaseShift();
  PhaseShift(const PhaseShift&) = delete;
  PhaseShift& operator=(const PhaseShift&) = delete;

 private:
  int& shift_;
  int phases_;
};

// That of the module which is being expanded, as an argument for `PhaseShift`.
int current_phase(Expander& x);

}  // namespace jird
