// The templates of `syntax-rules` and `syntax`.
//
// Each occurrence of a pattern variable has a slot, which starts as the variable's whole match.
// Each ellipsis has the slots that it steps through.
#pragma once

#include "frontend/expand/pattern.h"

namespace jird {

class Template {
 public:
  Template(Expander& x, Syntax* syntax, const PatternVariables& variables,
           const RuleKeywords& keywords);

  template <typename Tree>
  typename Tree::Ref instantiate(const Tree& tree,
                                 std::span<const typename Tree::Ref> matches) const;

 private:
  class Compiler;
  template <typename Tree>
  class Instantiation;

  struct Node {
    enum class Kind : uint8_t { Constant, Slot, Repetition, List, Vector };

    Kind kind;
    Syntax* syntax;
    uint32_t index = 0;  // of the slot, or of the ellipsis
    // What is repeated, a list's items and then its tail, or a vector's elements as one list.
    std::vector<Node> parts = {};
  };

  std::vector<uint32_t> slot_variables_;
  std::vector<std::vector<uint32_t>> ellipsis_slots_;
  Node root_;
};

}  // namespace jird
