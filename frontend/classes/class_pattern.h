// The patterns of `match` that a class heads: (Struct part ...) and (Class slot: part ...).
#pragma once

#include <optional>
#include <vector>

#include "frontend/classes/class_info.h"

namespace jird {

struct ClassPattern {
  struct Part {
    Syntax* pattern;
    size_t slot;
  };

  ast::Node* test(Expander& x, ast::Variable* subject) const {
    return info->test(x.at(syntax), x.at(syntax).reference(subject));
  }
  ast::Node* read(Expander& x, ast::Variable* subject, const Part& part) const {
    return info->read(x.at(syntax), x.at(syntax).reference(subject), part.slot);
  }

  Syntax* syntax;
  const ClassInfo* info;
  std::vector<Part> parts = {};
};

// None unless the pattern's head names a class.
std::optional<ClassPattern> parse_class_pattern(Expander& x, Syntax* pattern);

}  // namespace jird
