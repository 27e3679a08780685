// What names mean: the top level of each module, and the local scopes that are open.
#pragma once

#include <utility>
#include <vector>

#include "frontend/module.h"

namespace jird {

// Expansion is depth-first, and a macro is used only while its scope is open. So local scopes form
// one stack, a depth identifies each, and a name keeps its own stack of bindings: a lookup does not
// pay for the scopes in between. A local binding belongs to the phase that made it.
class Environment {
 public:
  class Scope {
   public:
    explicit Scope(Environment& environment);
    ~Scope();
    Scope(const Scope&) = delete;
    Scope& operator=(const Scope&) = delete;

   private:
    Environment& environment_;
    Context outer_;
    size_t first_bound_;
  };

  // For the code of a macro: the scopes stay open, but the phase is one higher.
  class NextPhase {
   public:
    explicit NextPhase(Environment& environment);
    ~NextPhase();
    NextPhase(const NextPhase&) = delete;
    NextPhase& operator=(const NextPhase&) = delete;

   private:
    Environment& environment_;
    Context outer_below_;
  };

  // Returns the module that was current. No scope may be open.
  Module* enter(Module* module) { return std::exchange(here_.module, module); }
  [[nodiscard]] Context here() const { return here_; }
  // For the code of a macro, where that macro is defined. Otherwise the module's top level.
  [[nodiscard]] Context template_context() const;
  [[nodiscard]] Module& module() const { return *here_.module; }

  [[nodiscard]] Binding resolve(const Name* name, Context context) const;
  [[nodiscard]] Binding resolve(const Name* name) const { return resolve(name, here_); }
  // Whether `name` here means what `other` means in `context`, as in `free-identifier=?`.
  [[nodiscard]] bool same_meaning(const Name* name, const Name* other, Context context) const;

  // These work on the innermost scope, or on the module if no scope is open.
  [[nodiscard]] const Binding* find_innermost(const Name* name) const;
  void bind(const Name* name, Binding binding);

  // Those without marks, in no order.
  [[nodiscard]] std::vector<const Name*> visible_names() const;

 private:
  struct Local {
    uint32_t depth;
    const Module* module;
    Binding binding;
  };

  [[nodiscard]] const Local* find_local(const Name* name, Context context) const;
  // May give an alias.
  [[nodiscard]] Binding find(const Name* name, Context context) const;

  Context here_{};
  Context below_{};                         // from which `NextPhase` came
  std::vector<std::vector<Local>> locals_;  // by name, outermost first
  std::vector<const Name*> bound_;          // in the order of binding
};

}  // namespace jird
