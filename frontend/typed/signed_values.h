// The checks that a `sig` asks for when the program runs.
#pragma once

#include <string>
#include <unordered_map>

#include "frontend/typed/questions.h"

namespace jird {

// The procedures that get their arguments from an entry, sorted and with defaults.
using SharedBodies = std::unordered_map<const ast::Variable*, ast::Lambda*>;

// Changes the code of a value that the variable is given, so that it checks that value. A procedure
// comes to check its arguments and its result.
void check_against_sig(Expander& x, const ast::Variable& variable, ast::Node& value,
                       const SharedBodies& bodies, Questions& questions);
// Makes the code check its own value, if any `condition` holds. `what` names it in the message.
void check_value(Expander& x, ast::Node& node, TypeId type, const std::string& what,
                 ast::Node* condition = nullptr);

}  // namespace jird
