// Orders the bindings of each `letrec*`, and of the top level, and finds the variables that may be
// used before they have a value.
#pragma once

#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "middle/linker.h"

namespace jird::ir {

bool is_procedure(const ast::Node& node);
// Whether a binding makes a procedure that its variable always holds.
bool binds_procedure(const ast::Binding& binding);

class DefinitionOrder {
 public:
  // Procedures that may refer to each other, and then one other binding, if any is left.
  struct Step {
    std::vector<const ast::Binding*> procedures;
    const ast::Binding* other;
  };

  explicit DefinitionOrder(const LinkedProgram& program);

  // A procedure is made when it is first needed, so that it can capture the values before that.
  [[nodiscard]] const std::vector<Step>& steps(const ast::Scope& scope) const {
    return steps_.at(&scope);
  }
  [[nodiscard]] bool may_be_early(const ast::Variable& variable) const {
    return early_.contains(&variable);
  }

 private:
  // The bindings of one scope, while their values are being walked.
  struct Group {
    std::vector<std::vector<uint32_t>> mentions;  // for each so far, the bindings that it names
  };
  struct Home {
    Group* group = nullptr;
    uint32_t position = 0;
  };

  void walk(const ast::Node& node);
  void mention(const ast::Variable& variable);
  std::vector<Step> order(const std::vector<ast::Binding>& bindings);

  std::unordered_map<const ast::Variable*, Home> homes_;
  std::unordered_set<const ast::Variable*> early_;
  std::unordered_map<const ast::Scope*, std::vector<Step>> steps_;
};

}  // namespace jird::ir
