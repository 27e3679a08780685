// Which procedure a name stands for, in the code that is being checked or in another module.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <unordered_map>
#include <vector>

#include "frontend/module.h"
#include "middle/static/outside_stores.h"

namespace jird::statics {

// At most one of these.
struct Callee {
  const ast::Node* procedure = nullptr;  // a Lambda or a CaseLambda
  const ast::Variable* outside = nullptr;
  std::optional<PrimId> primitive = {};
};

// A module's steps, or one form of an open module, whose outermost assignments are definitions.
class Definitions {
 public:
  Definitions(Expander& x, Module& module, ast::Node* open_form);

  // Each has a variable only if it is that variable's definition.
  [[nodiscard]] const std::vector<ast::Binding>& steps() const { return steps_; }
  [[nodiscard]] bool is_open() const { return is_open_; }

  // Whether only its facts say what it holds.
  [[nodiscard]] bool is_outside(const ast::Variable& variable) const;
  // Whether code that is not in sight may give it values.
  [[nodiscard]] bool may_change_outside(const ast::Variable& variable) const;
  // Whether no `set!` names it.
  [[nodiscard]] bool is_stable(const ast::Variable& variable) const;
  [[nodiscard]] ast::Node* value_of(const ast::Variable& variable) const;
  [[nodiscard]] uint32_t reference_count(const ast::Variable& variable) const;

  [[nodiscard]] Callee resolve(const ast::Node& expression) const;

 private:
  struct Uses {
    ast::Node* value = nullptr;
    uint32_t references = 0;
    bool is_assigned = false;
  };

  void add_open_step(ast::Node& node);
  void survey(const ast::Node& node);
  [[nodiscard]] Uses uses_of(const ast::Variable& variable) const;

  bool is_open_;
  OutsideStores outside_stores_;
  std::vector<ast::Binding> steps_;
  std::unordered_map<const ast::Variable*, Uses> uses_;
};

// The signature that a call with this many arguments gets, if one is written or recorded. A
// procedure with a single one gives that, whether it fits or not.
const ast::Signature* signature_for(const Callee& callee, size_t count);

}  // namespace jird::statics
