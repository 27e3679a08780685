// The code of `match`. A pattern is a row of steps, each of which goes on or fails. Neighbouring
// clauses share the steps that they start with, and nothing is ever copied.
#pragma once

#include <cstdint>
#include <functional>
#include <span>
#include <string>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/gerbil/match_labels.h"

namespace jird {

// A backtrace calls it `match`, since the user wrote no `lambda`.
ast::Node* match_procedure(const Builder& make, Variables params, ast::Node* body);

// Code that others go on to. It stands in the place of a single jump; for more, it is a local
// procedure that is only called in tail position, which the optimizer makes a block.
class MatchLabel {
 public:
  explicit MatchLabel(const Builder& make)
      : make_(make), variable_(make.variable(std::string(kNextClause))) {}

  ast::Node* jump();
  // `scope` holds all the jumps.
  ast::Node* define(ast::Node* code, ast::Node* scope);

 private:
  Builder make_;
  ast::Variable* variable_;
  Nodes jumps_;
};

struct MatchStep {
  // Two steps with one key compute the same, without effects.
  struct Key {
    enum class Kind : uint8_t { Unique, Primitive, Length, Literal, Instance, Slot };

    Kind kind = Kind::Unique;
    ast::Variable* subject = nullptr;
    uint64_t detail = 0;
    uint64_t index = 0;

    bool operator==(const Key&) const = default;
  };

  // Puts the step in front of the code that follows it.
  std::function<ast::Node*(ast::Node* next, MatchLabel& failure)> wrap;
  Key key = {};
  ast::Variable* result = nullptr;
};
using MatchSteps = std::vector<MatchStep>;

struct MatchClause {
  MatchSteps steps;
  size_t shared_count;  // of its first steps, which are also those of the clause before
  ast::Node* body;
};

ast::Node* wrap_steps(std::span<const MatchStep> steps, ast::Node* success, MatchLabel& failure);
ast::Node* join_clauses(const Builder& make, std::span<const MatchClause> clauses,
                        ast::Node* otherwise);

}  // namespace jird
