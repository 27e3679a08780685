// What the compiler knows of a class. It is the meaning of the class's name.
#pragma once

#include <optional>
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

constexpr SourceError<std::string, std::string> kUnknownSlot{"unknown-slot",
                                                             "`{}` has no slot `{}`"};

struct SlotDeclaration {
  Syntax* name;
  std::vector<Syntax*> contract = {};
  Syntax* default_value = nullptr;
};

// A `defstruct` or a `defclass`, taken apart.
struct ClassSyntax {
  Syntax* name;
  std::vector<Syntax*> supers = {};
  std::vector<SlotDeclaration> slots = {};
  std::unordered_map<std::string, Syntax*> options = {};  // none is #f

  [[nodiscard]] Syntax* option(const std::string& key) const {
    const auto found = options.find(key);
    return found == options.end() ? nullptr : found->second;
  }
};
ClassSyntax parse_class(Expander& x, Syntax* form, const Module& home);

class ClassInfo : public Macro {
 public:
  struct Slot {
    Datum name;
    // Its declaration in each class that has one, the nearest first.
    std::vector<std::pair<const ClassInfo*, const SlotDeclaration*>> declarations = {};

    [[nodiscard]] bool has_contract() const;
    [[nodiscard]] bool has_default() const;
  };

  // The meanings of the recipe are the variable that holds the record type, and the superclasses.
  // It rejects superclasses that cannot be combined.
  ClassInfo(Expander& x, MacroRecipe recipe);

  Syntax* transform(Expander& x, const Mark* mark) const override;
  const Macro* in_role(Expander& x, MacroRole role) const override;

  [[nodiscard]] ast::Variable* type() const {
    return std::get<ast::Variable*>(recipe().meanings[0]);
  }
  [[nodiscard]] std::vector<const ClassInfo*> supers() const;
  [[nodiscard]] std::optional<size_t> position_of(Datum slot) const;
  // A name that the definition binds. In the pattern, {0} is the class and {1} the slot.
  Syntax* derived_name(Expander& x, std::string_view pattern, std::string_view slot = {}) const;

  ast::Node* test(const Builder& make, ast::Node* value) const;
  // These raise an error unless the object is an instance.
  ast::Node* read(const Builder& make, ast::Node* object, size_t slot) const;
  ast::Node* write(const Builder& make, ast::Node* object, size_t slot, ast::Node* value) const;

  const ClassSyntax syntax;
  const bool is_struct;
  const bool is_final;
  std::vector<const ClassInfo*> precedence;  // from itself on
  std::vector<Slot> slots;                   // in the order of an instance
  std::optional<Datum> constructor;          // the name of a method

 private:
  void inherit(Expander& x);
  void lay_out_slots();
  void check_listed_slots(Expander& x) const;

  std::unordered_map<Datum, size_t> positions_;
};

extern const MacroKind kStructKind;
extern const MacroKind kClassKind;

// Null unless it is an identifier that names a class.
const ClassInfo* find_class(Expander& x, Syntax* id);
// For a part of a macro's source: makes it mean at `use` what it meant in the definition.
const Mark* mark_for(Expander& x, const Macro& macro, Syntax* use);

}  // namespace jird
