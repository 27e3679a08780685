// What the files of the type parser share.
#pragma once

#include <string>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "frontend/types/type_parser.h"
#include "frontend/types/type_store.h"
#include "frontend/types/type_words.h"

namespace jird {

constexpr SourceError<std::string_view> kMalformedType{"malformed-type", "expected {}"};
constexpr SourceError<std::string> kRepeatedInType{"repeated-in-type", "`{}` appears twice"};
constexpr SourceError<std::string> kInvalidType{"invalid-type", "{}"};

struct TypeRejected {};

class TypeParser {
 public:
  TypeParser(Datums& datums, Diagnostics& diagnostics, const TypeScope& scope)
      : datums_(datums), table_(datums.types()), diagnostics_(diagnostics), scope_(scope) {}

  TypeId parse_whole(Syntax* syntax);

 private:
  template <typename... Args>
  [[noreturn]] void reject(const SourceError<Args...>& kind, const Syntax* where,
                           const std::type_identity_t<Args>&... args) {
    diagnostics_.report(kind, where->span(), args...);
    throw TypeRejected{};
  }

  template <typename Action>
  std::invoke_result_t<Action> at(const Syntax* where, Action action) {
    try {
      return action();
    } catch (const TypeFault& fault) {
      reject(kInvalidType, where, fault.message);
    }
  }

  // type_parser.cpp
  // A type, or a function on types.
  TypeId parse_any_kind(Syntax* syntax);
  TypeId parse(Syntax* syntax);
  // Empty unless it is an identifier.
  [[nodiscard]] std::string word(const Syntax* syntax) const;
  [[nodiscard]] std::optional<TypeId> find_variable(const Syntax* id) const;
  TypeId use(const Syntax* id, TypeId variable, std::string_view role);
  // The head of a form that may be built in, or else nothing.
  std::string head_of(Syntax* syntax) const;
  TypeId parse_name(Syntax* id);
  std::vector<Syntax*> operands_of(Syntax* syntax, const TypeForm& form);
  std::vector<TypeId> parse_each(SyntaxList operands, TypeId (TypeParser::*parse_one)(Syntax*));
  TypeId parse_content(Syntax* syntax);
  TypeId check_ungraded(Syntax* syntax, TypeId type);
  TypeId parse_form(Syntax* syntax);

  // parse_applications.cpp
  TypeId parse_application(SyntaxList items);
  void check_kinds(SyntaxList written, TypeList arguments, const Kinds& kinds);
  TypeNode named(TypeKind kind, Syntax* id, std::string_view role, std::vector<TypeId> children);
  TypeId parse_named(Syntax* syntax, std::string_view role);
  TypeId parse_effect(Syntax* syntax);
  TypeId parse_constraint(Syntax* syntax);

  // parse_places.cpp
  TypeId check_places(Syntax* whole, TypeId type);
  void check_place(Syntax* whole, const TypeNode& node, size_t position);

  // parse_rows.cpp
  std::string parse_label(Syntax* syntax);
  // Takes `& VARIABLE`, `& _` or `& ?` off the end.
  TypeId parse_tail(SyntaxList& items, std::string_view role);
  TypeId parse_row(const TypeForm& form, SyntaxList items);
  TypeId parse_with_effects(Syntax* syntax, const TypeForm& form, SyntaxList items);
  std::vector<TypeId> parse_parameters(SyntaxList items);

  // parse_binders.cpp
  TypeId parse_variable(Syntax* syntax, std::string_view role);
  TypeId parse_binder(const TypeForm& form, Syntax* head, Syntax* body);
  // A bound may name the variables beside it, so those are declared first.
  std::vector<TypeId> declare(const std::vector<std::pair<Syntax*, Syntax*>>& entries);

  Datums& datums_;
  TypeTable& table_;
  Diagnostics& diagnostics_;
  const TypeScope& scope_;
  std::unordered_map<const Name*, std::vector<TypeId>> variables_;  // the innermost last
  std::unordered_map<TypeId, std::string> roles_;
  std::unordered_set<TypeId> with_checked_places_;
  uint32_t depth_ = 0;
  uint32_t count_ = 0;
};

}  // namespace jird
