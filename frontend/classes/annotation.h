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

// An identifier that is the marker, with the place of `where`.
Syntax* trust_marker(Expander& x, Trust trust, const Syntax* where);

StaticType static_type(Expander& x, const Annotation& annotation);

// Adds the steps that hold a variable to a contract, and returns the variable that its name must
// mean from then on: a new one if the value is cast. That one may be dotted.
ast::Variable* annotate(Expander& x, ast::Variable* variable, SyntaxList contract, Steps& checks);
// The same for the check or the cast alone, whatever the trust. It annotates nothing.
ast::Variable* enforce(Expander& x, const Builder& make, ast::Variable* value,
                       const Annotation& annotation, Steps& checks);
ast::Node* check_predicate(Expander& x, const Builder& make, ast::Variable* value,
                           Syntax* predicate, bool skips_false);
const Annotation* find_annotation(Expander& x, const ast::Variable* variable);
// Whether a cast to it checks nothing, since it says that the value does not matter.
bool is_void_type(Expander& x, Syntax* type);

// Raises a violation unless `test` is true. The expectation is as in "x must be a :string".
ast::Node* require(Expander& x, const Builder& make, ast::Node* test,
                   const std::string& expectation, ast::Variable* culprit);

}  // namespace jird
