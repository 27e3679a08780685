// Gathers the steps of modules into programs.
#pragma once

#include <functional>
#include <optional>
#include <span>
#include <unordered_map>
#include <unordered_set>

#include "frontend/module.h"

namespace jird {

struct LinkedProgram : ast::Program {
  // In an open program: the variables that hold primitives as values, so that each has one
  // identity.
  std::unordered_map<PrimId, const ast::Variable*> primitives = {};
  // Calls of library procedures in other programs, and the Lambda or Primitive to copy for each.
  std::unordered_map<const ast::Call*, const ast::Node*> copies = {};
};

// For programs that share a machine with others.
struct OpenWorld {
  // Asked once of each module: whether its code comes from elsewhere.
  std::function<bool(Module&)> provide;
  // The most nodes that a procedure of such a module may have, to be copied for inlining.
  size_t copy_limit = 0;
  // If it is not null, `provide` may add steps to this open module, which run in place of the
  // other.
  Module* preamble = nullptr;
};

// Each step goes into one program at most. Those of the user's modules go in at the first chance,
// and those of jird's library when something first needs them.
class Linker {
 public:
  Linker() = default;
  explicit Linker(OpenWorld world) : world_(std::move(world)) {}

  LinkedProgram link(Module& root, ast::Node* result = nullptr);
  // The same, but it gives up as soon as it finds that the program needs the evaluator.
  static std::optional<LinkedProgram> link_closed(Module& root, ast::Node* result = nullptr);
  // Takes every step of these modules and of their imports, used or not.
  LinkedProgram link_whole(std::span<Module* const> roots);

  // The module whose variables are the primitives that users can name.
  Module& primitives();
  [[nodiscard]] bool is_provided(const Module& module) const {
    return states_.at(&module).is_provided;
  }

  // All that it has come across, each after its imports.
  [[nodiscard]] const std::vector<Module*>& modules() const { return modules_; }

 private:
  struct Step {
    size_t rank;  // in the order of execution
    Module* module;
    size_t index;
  };
  struct ModuleState {
    bool is_provided = false;
    bool is_being_visited = false;
    size_t next_step = 0;
  };

  [[nodiscard]] bool has_stopped() const { return stops_at_evaluator_ && program_.needs_evaluator; }
  void visit(Module& module);
  void walk(const ast::Node& node, bool may_repeat = false);
  bool replace_callee(const ast::Call& call, bool may_repeat);
  const ast::Node* find_copy(const ast::Node& callee, size_t count);
  void use(PrimId prim);
  void use(const ast::Variable& variable);
  LinkedProgram finish();

  std::optional<OpenWorld> world_;
  Module primitives_;
  ast::Store primitive_nodes_;
  std::unordered_map<PrimId, const ast::Variable*> primitive_variables_;
  std::unordered_map<const Module*, ModuleState> states_;
  std::vector<Module*> modules_;
  std::unordered_set<const ast::Variable*> used_;
  std::unordered_map<const ast::Variable*, std::vector<Step>> waiting_;
  size_t next_rank_ = 0;
  bool stops_at_evaluator_ = false;

  // Of the program in the making.
  std::vector<Step> taken_;
  std::vector<Step> unwalked_;
  std::unordered_set<const ast::Node*> copied_;
  size_t copy_depth_ = 0;
  LinkedProgram program_;
};

}  // namespace jird
