#include "frontend/types/type_parser.h"

#include <algorithm>
#include <utility>

#include "frontend/types/parser_state.h"

namespace jird {

using enum TypeKind;

namespace {

constexpr SourceError<std::string> kUnknownTypeName{"unknown-type", "`{}` is not a type"};
constexpr SourceError<std::string, std::string_view, std::string_view> kMixedKinds{
    "mixed-kinds", "`{}` is used as {} and as {}"};

template <typename Body>
TypeId function_of(TypeTable& table, Body body) {
  const TypeId variable = table.new_variable("a");
  return table.bind(Lambda, {&variable, 1}, body(variable));
}

}  // namespace

TypeId TypeParser::parse_whole(Syntax* syntax) {
  return at(syntax, [&] {
    if (scope_.is_effect) return check_places(syntax, parse_effect(syntax));
    return check_places(syntax, scope_.allows_function ? parse_any_kind(syntax) : parse(syntax));
  });
}

TypeId TypeParser::parse_any_kind(Syntax* syntax) {
  if (++depth_ > kMaxWrittenDepth) reject(kInvalidType, syntax, "this type nests too deeply");
  if (++count_ > kMaxWrittenSize) reject(kInvalidType, syntax, "this type is too large");
  const TypeId type = at(syntax, [&] {
    return check_written_size(table_,
                              syntax->is_identifier() ? parse_name(syntax) : parse_form(syntax));
  });
  --depth_;
  return type;
}

TypeId TypeParser::parse(Syntax* syntax) {
  if (const std::optional<TypeId> variable = find_variable(syntax))
    return use(syntax, *variable, kTypeKind);
  const TypeId type = parse_any_kind(syntax);
  at(syntax, [&] { check_complete(table_, type); });
  return type;
}

std::string TypeParser::word(const Syntax* syntax) const {
  return syntax->is_identifier() ? datums_.name(syntax->name()->symbol) : "";
}

std::optional<TypeId> TypeParser::find_variable(const Syntax* id) const {
  if (!id->is_identifier()) return std::nullopt;
  const auto found = variables_.find(id->name());
  if (found == variables_.end() || found->second.empty()) return std::nullopt;
  return found->second.back();
}

TypeId TypeParser::use(const Syntax* id, TypeId variable, std::string_view role) {
  const std::string_view first = roles_.emplace(variable, role).first->second;
  if (first != role) reject(kMixedKinds, id, table_.node(variable).label, first, role);
  return variable;
}

std::string TypeParser::head_of(Syntax* syntax) const {
  return syntax->is_pair() && !find_variable(syntax->car()) ? word(syntax->car()) : "";
}

TypeId TypeParser::parse_name(Syntax* id) {
  if (const std::optional<TypeId> variable = find_variable(id)) return *variable;
  const std::string name = word(id);
  if (name == "any" || name == "*") return kAnyType;
  if (name == "never") return kNeverType;
  if (name == "?") return table_.unknown();
  if (name == "list") return table_.list_of(kAnyType);
  if (name == "list-of") return function_of(table_, [&](TypeId a) { return table_.list_of(a); });
  if (name == "vector-of")
    return function_of(table_, [&](TypeId a) { return table_.vector_of(a); });
  if (name == "table-of") {
    const std::vector variables{table_.new_variable("k"), table_.new_variable("v")};
    return table_.bind(Lambda, variables,
                       table_.make({Named, variables, name, nullptr, kTableType}));
  }
  const auto atom = std::ranges::find(atom_names(), name, &AtomName::name);
  const bool has_colon = name.starts_with(':');
  if (atom != atom_names().end() && !has_colon) return TypeId::of(atom->atoms);
  if (const std::optional<TypeId> type = scope_.type ? scope_.type(id) : std::nullopt) return *type;
  if (atom != atom_names().end()) return TypeId::of(atom->atoms);
  if (name == "Maybe") return function_of(table_, [&](TypeId a) { return table_.maybe(a); });
  if (const auto system = has_colon ? table_.system_class(name.substr(1)) : std::nullopt) {
    return *system;
  }
  if (const TypeForm* form = find_type_form(name)) reject(kMalformedType, id, form->usage);
  reject(kUnknownTypeName, id, name);
}

std::vector<Syntax*> TypeParser::operands_of(Syntax* syntax, const TypeForm& form) {
  const size_t count = syntax->length() - 1;
  if (!syntax->is_list() || count < form.min_operands || count > form.max_operands) {
    reject(kMalformedType, syntax, form.usage);
  }
  return syntax->cdr()->items();
}

std::vector<TypeId> TypeParser::parse_each(SyntaxList operands,
                                           TypeId (TypeParser::*parse_one)(Syntax*)) {
  std::vector<TypeId> types;
  for (Syntax* operand : operands) types.push_back((this->*parse_one)(operand));
  return types;
}

TypeId TypeParser::parse_content(Syntax* syntax) { return check_ungraded(syntax, parse(syntax)); }

TypeId TypeParser::check_ungraded(Syntax* syntax, TypeId type) {
  if ((table_.store().facts(type).may & kGradedAtom) != 0) {
    reject(kInvalidType, syntax, "only `values` may hold a `linear` or `unused` type");
  }
  return type;
}

TypeId TypeParser::parse_form(Syntax* syntax) {
  if (!syntax->is_pair() || !syntax->is_list()) reject(kMalformedType, syntax, "a type");
  const std::string head = head_of(syntax);
  if (head == "list") {
    if (syntax->length() > kMaxWrittenDepth) throw TypeFault{"this list type is too long"};
    return table_.list(parse_each(syntax->cdr()->items(), &TypeParser::parse_content));
  }
  const TypeForm* form = find_type_form(head);
  if (form == nullptr) {
    if (head == "Maybe" && syntax->length() != 2) reject(kMalformedType, syntax, "(Maybe TYPE)");
    if (syntax->length() == 1) reject(kMalformedType, syntax, "a type, without parentheses");
    return parse_application(syntax->items());
  }
  const std::vector<Syntax*> operands = operands_of(syntax, *form);
  switch (form->kind) {
    case Pair:
    case ListOf:
    case Vector:
    case VectorOf:
    case Box:
      return table_.make({form->kind, parse_each(operands, &TypeParser::parse_content)});
    case Record:
    case Variant:
      return parse_row(*form, operands);
    case Arrow:
    case Handler:
      return parse_with_effects(syntax, *form, operands);
    case Optional:
    case Key:
    case Rest:
      throw TypeFault{'`' + head + "` marks a parameter, and is no type"};
    case Mu:
    case Forall:
    case Exists:
    case Lambda:
      return parse_binder(*form, operands[0], operands[1]);
    case Qualified: {
      TypeNode node{Qualified, parse_each(SyntaxList(operands).first(operands.size() - 1),
                                          &TypeParser::parse_constraint)};
      node.children.push_back(parse(operands.back()));
      return table_.make(std::move(node));
    }
    case Where:
      return table_.make(named(Where, operands[1], "a predicate", {parse(operands[0])}));
    case Cap:
      return table_.make(named(Cap, operands[0], kCapabilityRole, {parse(operands[1])}));
    default:
      return table_.make({form->kind, parse_each(operands, &TypeParser::parse)});
  }
}

std::optional<TypeId> parse_type(Syntax* syntax, Datums& datums, Diagnostics& diagnostics,
                                 const TypeScope& scope) {
  const TypeEffort effort(datums.types().store());
  try {
    return TypeParser(datums, diagnostics, scope).parse_whole(syntax);
  } catch (const TypeRejected&) {
    return std::nullopt;
  }
}

}  // namespace jird
