// Syntax as Scheme sees it: handles, mixed with plain pairs, vectors, symbols and data.
//
// Gerbil marks the input of a transformer and then its output, and two such marks cancel. Here the
// input stays as it is and a template marks what it introduces, which comes to the same; a plain
// symbol counts as introduced. Syntax that is kept for a later call would differ, so a handle knows
// the call that made it, and is corrected when another looks at it.
#pragma once

#include "frontend/expand/expander.h"

namespace jird {

// A symbol, or the handle of an identifier.
bool is_identifier(Value value);

class SyntaxValues {
 public:
  explicit SyntaxValues(Expander& x);

  Expander& x;

  // Of the macro use whose transformer is running, or null.
  [[nodiscard]] const Mark* mark() const { return mark_; }
  // For what has no place of its own.
  [[nodiscard]] Source here() const;

  [[nodiscard]] Value handle(Syntax* syntax) const;
  // The same, for syntax that the running macro introduces.
  [[nodiscard]] Value introduce(Syntax* syntax) const;
  // Converts any value.
  [[nodiscard]] Syntax* syntax(Value value) const;
  // Null unless it is a handle.
  [[nodiscard]] Syntax* find(Value value) const;
  // Null unless it is a symbol or the handle of an identifier.
  [[nodiscard]] const Name* name(Value value) const;
  // An identifier with only the running macro's mark, if there is one.
  [[nodiscard]] const Syntax* introduced_identifier() const;
  // Takes one level off a handle, or all the pairs of a list. Anything else stays as it is.
  [[nodiscard]] Value unwrap(Value value) const;
  [[nodiscard]] Value unwrap_list(Value value) const;

 private:
  const Mark* mark_;
};

// While it lasts, Scheme runs on behalf of the macro use with `mark`, or of none.
class RunningMacro {
 public:
  RunningMacro(Expander& x, const Mark* mark);
  ~RunningMacro() { current_ = outer_; }
  RunningMacro(const RunningMacro&) = delete;
  RunningMacro& operator=(const RunningMacro&) = delete;

 private:
  const Mark*& current_;
  const Mark* outer_;
};

// Takes the mark off each identifier that has it last, and puts it on every other.
Syntax* flip_mark(Expander& x, Syntax* syntax, const Mark* mark);

}  // namespace jird
