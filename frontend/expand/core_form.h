// The forms that are written in C++. Each file of them ends in a table. `(jird core)` exports those
// of R7RS, and `(jird gerbil)` the same with Gerbil's added or in their place.
#pragma once

#include <span>
#include <string_view>
#include <variant>
#include <vector>

#include "frontend/ast.h"
#include "frontend/syntax.h"

namespace jird {

class Body;
class Expander;

// A use of a core form, with an acceptable number of operands.
struct Form {
  Syntax* syntax;
  std::vector<Syntax*> operands;

  Syntax* operator[](size_t index) const { return operands[index]; }
  [[nodiscard]] size_t size() const { return operands.size(); }
  [[nodiscard]] SyntaxList from(size_t index) const { return SyntaxList(operands).subspan(index); }
};

constexpr size_t kMany = SIZE_MAX;  // as the most operands that a form takes

struct CoreForm {
  // Has a meaning only inside other forms, as `else` does.
  using Auxiliary = std::monostate;
  using Expression = ast::Node* (*)(Expander&, const Form&);
  using Definition = void (*)(Expander&, const Form&, Body&);
  // Gives forms that take its place: definitions in a body, and a sequence in an expression.
  using Splice = std::vector<Syntax*> (*)(Expander&, const Form&);

  std::string_view name;
  std::variant<Auxiliary, Expression, Definition, Splice> expand = {};
  size_t min_operands = 0;
  size_t max_operands = kMany;
  std::string_view usage = {};
  std::string_view doc = {};   // a sentence for `jird doc`, if a module exports the form
  bool may_be_dotted = false;  // the operands may end in a tail
};

using CoreForms = std::span<const CoreForm>;

CoreForms basic_forms();
CoreForms conditional_forms();
CoreForms definition_forms();
CoreForms inclusion_forms();
CoreForms lambda_forms();
CoreForms let_forms();
CoreForms macro_forms();
CoreForms record_forms();

// Keywords that other forms look for.
extern const CoreForm kElse;
extern const CoreForm kArrow;
extern const CoreForm kEllipsis;
extern const CoreForm kUnderscore;
extern const CoreForm kUnquote;
extern const CoreForm kUnquoteSplicing;
extern const CoreForm kQuasiquote;
extern const CoreForm kSyntaxRules;
extern const CoreForm kCondExpand;

using CoreFormList = std::vector<const CoreForm*>;

CoreFormList all_core_forms();
// Gerbil's, by folder.
CoreFormList gerbil_forms();
CoreFormList class_forms();
CoreFormList procedural_macro_forms();
CoreFormList module_forms();

}  // namespace jird
