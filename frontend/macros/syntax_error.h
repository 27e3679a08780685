// How errors cross between the expander and Scheme. What a primitive reports is raised as a syntax
// error, which Scheme may catch. If it reaches the expander instead, it is reported again.
#pragma once

#include <functional>
#include <string_view>

#include "frontend/macros/syntax_values.h"
#include "runtime/control/reentry.h"

namespace jird {

// For a primitive to return.
Value fail_with_syntax_error(Vm* vm, std::string_view message);

// Thrown by a primitive after it has reported, to choose what Scheme sees of the error.
struct RaisedSyntaxError {
  Value message;
  Value irritants;
};

// Runs the body of a `Hosted` primitive, which may reject.
Value run_hosted(Vm* vm, const std::function<Value(const SyntaxValues&)>& body);

// Adds the running macro's use to an error about a part of it.
void mention_use(const SyntaxValues& values, const Syntax* culprit, Diagnostic& error);

// Reports what Scheme raised while it worked for `where`. `activity` says what it was doing.
[[noreturn]] void reject_raised(Expander& x, const Outcome& outcome, Syntax* where,
                                std::string_view activity);

}  // namespace jird
