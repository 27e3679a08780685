// The types that signed code sees for constants, primitives, library procedures and classes.
#pragma once

#include <optional>
#include <string>
#include <string_view>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/types/type_table.h"

namespace jird::ir {
struct Entry;
}

namespace jird::typing {

// A primitive, or a procedure of jird's library.
struct Builtin {
  std::string_view name;  // without a leading `%`; empty outside the prelude
  TypeId type;
  const ir::Entry* entry = nullptr;
};

// The value that each variable is defined as.
using Definitions = std::unordered_map<const ast::Variable*, ast::Node*>;

class Library {
 public:
  explicit Library(Expander& x) : x_(x), table_(x.datums.types()) {}

  // Null unless the node is a reference to one.
  const Builtin* builtin(const ast::Node& node);
  // What the database adds to an arrow's result, from the atoms of the arguments.
  TypeId sharpen(const Builtin& callee, TypeList arguments, TypeId result);
  // What a true and a false result prove of an argument.
  static std::pair<TypeId, TypeId> proof(const Builtin& callee, size_t argument);

  TypeId constant(Value value);
  // Whether the predicate of a `where` is known to accept the constant.
  bool accepts(const TypeNode& where, Datum constant);

  // Of a procedure that a class or a record type defines.
  std::optional<TypeId> class_procedure(const ast::Variable& variable);
  // Of the primitive call that is such a procedure's work, without its last operands.
  std::optional<TypeId> class_operation(const ast::Call& call);
  TypeId slots(TypeId class_type);

  ast::Node* definition(const ast::Variable* variable);
  Definitions definitions;  // of the code that is being checked

 private:
  struct ClassFacts {
    TypeId type;
    std::vector<std::pair<std::string, TypeId>> slots = {};
  };

  TypeId entry_type(const ir::Entry& entry);
  const std::optional<ClassFacts>& class_facts(ast::Variable* descriptor);
  std::optional<Value> fold(const ast::Node& node,
                            std::unordered_map<const ast::Variable*, Value>& values, size_t& fuel);

  Expander& x_;
  TypeTable& table_;
  std::unordered_map<const void*, Builtin> builtins_;
  std::unordered_map<const ast::Variable*, std::optional<ClassFacts>> classes_;
  std::unordered_map<const Module*, std::unordered_map<const ast::Variable*, size_t>> steps_;
};

}  // namespace jird::typing
