// Binds a procedure's parameters in the innermost scope, and makes the code that receives them.
#pragma once

#include <map>
#include <optional>
#include <utility>
#include <vector>

#include "frontend/gerbil/parameters.h"
#include "frontend/gerbil/signature.h"

namespace jird {

class Binder {
 public:
  // It describes the parameters to the entry in `layout`, and to the checker in `declared`.
  Binder(Expander& x, Signature& layout, ast::Signature& declared)
      : x_(x), layout_(layout), declared_(declared) {}

  void bind(const Parameter& parameter);

  // The lambda that fills in defaults, applies the contracts, and then runs `body`.
  ast::Node* finish(const Builder& make, bool gathers_rest, ast::Node* body);
  // The same in two lambdas. The entry calls the other by the variable `declared.unchecked`.
  struct Halves {
    ast::Node* entry;
    ast::Node* unchecked;
  };
  Halves finish_in_halves(const Builder& make, bool gathers_rest, ast::Node* body);

 private:
  // The variable that a parameter's name means, and whether a contract has checked its type.
  struct Held {
    ast::Variable* variable;
    bool is_checked;
  };

  void apply_contract(const Parameter& parameter, Held& held, ast::Signature::Parameter& declared);
  void lay_out(const Parameter& parameter, std::optional<Datum> if_omitted);
  ast::Node* receive(const Builder& make, bool gathers_rest, ast::Node* body);
  ast::Node* receive_copies(const Builder& make, bool gathers_rest, ast::Node* callee);
  ast::Node* body_lambda(const Builder& make, ast::Node* body) const;

  Expander& x_;
  Signature& layout_;
  ast::Signature& declared_;
  std::multimap<Parameter::Kind, ast::Variable*> received_;
  std::vector<Held> held_;
  Steps steps_;
  bool computes_default_ = false;
};

}  // namespace jird
