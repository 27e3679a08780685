// The variables of a module that code which is checked apart from it may assign: a use of one of
// its macros in another module, or a module nested in it.
#pragma once

#include <string_view>
#include <unordered_set>

#include "frontend/expand/expander.h"

namespace jird::statics {

class OutsideStores {
 public:
  OutsideStores(Expander& x, const Module& module);

  // Of a variable that the module defines. A procedure counts only where `set!` stands before its
  // name, since macros call many.
  [[nodiscard]] bool may_reach(const ast::Variable& variable, bool is_procedure) const;

 private:
  void read_macro(std::string_view text);

  const Module& module_;
  // A macro may pass a name on to another that assigns it.
  std::unordered_set<std::string_view> mentioned_;
  std::unordered_set<std::string_view> targets_;
};

}  // namespace jird::statics
