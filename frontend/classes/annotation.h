// Contracts on variables and slots: `: T`, `:? T`, `:- T`, `::- T`, each after an optional `:~ p`.
#pragma once

#include <optional>
#include <string>

#include "frontend/classes/type_name.h"

namespace jird {

enum class Trust : uint8_t {
  Checked,          // :
  Nullable,         // :?
  Trusted,          // :-
  TrustedReceiver,  // ::-
};

struct Contract {
  Syntax* predicate = nullptr;
  Syntax* type = nullptr;
  Trust trust = Trust::Trusted;

  [[nodiscard]] bool checks_type() const { return trust <= Trust::Nullable; }
};

struct Annotation {
  TypeName type;
  Trust trust;
};

bool starts_contract(Expander& x, Syntax* item);
// There must be at least one part.
Contract parse_contract(Expander& x, SyntaxList parts);

// Adds the steps that check a variable, and lets its name be dotted.
void annotate(Expander& x, ast::Variable* variable, SyntaxList contract, Steps& checks);
const Annotation* find_annotation(Expander& x, const ast::Variable* variable);
// For `=> T`, which promises and does not check.
void check_result_type(Expander& x, Syntax* type);

// Adds the steps that hold a value to each contract that the slot has, and blame `where`.
void check_slot(Expander& x, const ClassInfo::Slot& slot, ast::Variable* value, Syntax* where,
                Steps& checks);
std::optional<Annotation> slot_annotation(Expander& x, const ClassInfo::Slot& slot, Syntax* where);

// Raises a violation unless `test` is true. The expectation is as in "x must be a :string".
ast::Node* require(Expander& x, const Builder& make, ast::Node* test,
                   const std::string& expectation, ast::Variable* culprit);

}  // namespace jird
