// What the name of a type stands for.
#pragma once

#include <string>

#include "frontend/classes/class_info.h"
#include "runtime/classes/system_types.h"

namespace jird {

// A class that a program defines, or a system class.
struct TypeName {
  const ClassInfo* defined = nullptr;
  const SystemClass* system = nullptr;
  ast::Variable* record_type = nullptr;  // unless the runtime has it

  [[nodiscard]] bool is(std::string_view system_name) const {
    return system != nullptr && system->name == system_name;
  }
  [[nodiscard]] std::string spelling(Expander& x) const;
  // Its record type.
  [[nodiscard]] ast::Node* value(const Builder& make) const;
  [[nodiscard]] ast::Node* test(const Builder& make, ast::Variable* subject) const;
};

// Sees through `deftype`, and rejects what is no type.
TypeName resolve_type(Expander& x, Syntax* name);

// Of what `deftype` binds.
extern const MacroKind kTypeAliasKind;

}  // namespace jird
