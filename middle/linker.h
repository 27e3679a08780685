// Gathers the steps of modules into programs.
#pragma once

#include <functional>
#include <unordered_map>
#include <unordered_set>

#include "frontend/module.h"

namespace jird {

// Each step goes into one program at most. Those of the user's modules go in at the first chance,
// and those of jird's library when something first needs them.
class Linker {
 public:
  // `provide` is asked once of each module, and says whether its code comes from elsewhere.
  explicit Linker(std::function<bool(Module&)> provide = {}) : provide_(std::move(provide)) {}

  ast::Program link(Module& root, ast::Node* result = nullptr);
  // Takes every step of these modules, used or not.
  ast::Program link_whole(std::span<Module* const> modules);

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

  void visit(Module& module);
  void walk(const ast::Node& node);
  void use(const ast::Variable& variable);
  ast::Program finish();

  std::function<bool(Module&)> provide_;
  std::unordered_map<const Module*, ModuleState> states_;
  std::vector<Module*> modules_;
  std::unordered_set<const ast::Variable*> used_;
  std::unordered_map<const ast::Variable*, std::vector<Step>> waiting_;
  size_t next_rank_ = 0;

  // Of the program in the making.
  std::vector<Step> taken_;
  std::vector<Step> unwalked_;
  bool needs_evaluator_ = false;
};

}  // namespace jird
