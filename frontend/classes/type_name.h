// What the name of a type stands for.
#pragma once

#include <string>

#include "frontend/classes/class_info.h"
#include "runtime/classes/system_types.h"

namespace jird {

class InterfaceInfo;

// A class that a program defines, a system class, an interface, or an R7RS record type.
struct TypeName {
  const ClassInfo* defined = nullptr;
  const SystemClass* system = nullptr;
  const InterfaceInfo* interface = nullptr;
  ast::Variable* record_type = nullptr;  // unless the runtime has it
  bool is_computed = false;              // `record_type` is the user's, and may hold anything

  static TypeName of(const ClassInfo& info);
  static TypeName of(const InterfaceInfo& info);

  [[nodiscard]] bool is_interface() const { return interface != nullptr; }
  [[nodiscard]] bool is(std::string_view system_name) const {
    return system != nullptr && system->name == system_name;
  }
  [[nodiscard]] std::string spelling(Expander& x) const;
  // Its record type.
  [[nodiscard]] ast::Node* value(const Builder& make) const;
  // For an interface, whether it is a view.
  [[nodiscard]] ast::Node* test(const Builder& make, ast::Variable* subject) const;
};

// Sees through `deftype`, and rejects what is no type.
TypeName resolve_type(Expander& x, Syntax* name);
// The same for the receiver of a method, which may be an R7RS record type and is no interface.
TypeName resolve_class(Expander& x, Syntax* name);
// The struct that the views of every interface extend.
TypeName view_base(Expander& x, Syntax* where);

// Its instances, or the views of an interface.
TypeId static_type(Expander& x, const TypeName& type);
// The procedure `Name?`.
ast::Node* make_predicate(Expander& x, const Builder& make, const TypeName& type);

// Of what `deftype` binds.
extern const MacroKind kTypeAliasKind;

}  // namespace jird
