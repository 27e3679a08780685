// What calls of primitives and of library procedures do to types. The facts are the rows of
// prims.def and the entries of entries.def, which explains its notation.
#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string>
#include <vector>

#include "middle/type.h"

namespace jird::ir {

struct Entry;

// A call that the callee is certain to make of one of its arguments.
struct Invocation {
  size_t procedure;
  std::vector<Type> args;
  bool gives_result = false;  // its result is the callee's
  // The arguments of the next calls. Each is certain if those before are clean and cannot escape.
  std::vector<std::vector<Type>> later = {};
};

struct Outcome {
  Type result;
  // What a normal return, a true result and a false result prove of each argument. Each may be
  // shorter than the arguments.
  std::vector<Type> proven = {};
  std::vector<Type> if_true = {};
  std::vector<Type> if_false = {};
  bool is_clean = false;   // it changes no pair, vector, box or slot, and runs no other code
  bool may_escape = true;  // it may raise on purpose, exit, or call a procedure
  // Why it must fail, as the rest of a sentence that starts with its name. The result is empty.
  std::optional<std::string> failure = {};
  std::optional<Invocation> invokes = {};
};

// Parses each entry when it is first asked for, so keep one for as long as its `Datums`.
class Database {
 public:
  explicit Database(Datums& datums);
  ~Database();

  // Every primitive has an entry.
  const Entry* find_entry(PrimId id);
  // Null unless it is a procedure of jird's library that has one.
  const Entry* find_entry(const ast::Variable& variable);

  // Checks the count and the types of the arguments, none of which is empty. The constants among
  // them are those of `program`.
  Outcome outcome_of(const Entry& entry, std::span<const Type> args, const Program& program);
  // An arrow, or an overload.
  TypeId type_of(const Entry& entry);
  // What any call with so many arguments gives; `any` if it takes no such count.
  TypeId result_of(const Entry& entry, size_t count);
  // For a predicate that accepts exactly one type.
  std::optional<TypeId> tested_by(const Entry& entry);

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace jird::ir
