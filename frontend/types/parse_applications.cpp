// What takes arguments of some kind: functions on types, effects and type classes.
#include <utility>

#include "frontend/ast.h"
#include "frontend/types/parser_state.h"

namespace jird {

using enum TypeKind;

namespace {

constexpr SourceError<std::string, std::string_view> kUndeclaredName{"undeclared-name",
                                                                     "`{}` is not {}"};

}  // namespace

TypeId TypeParser::parse_application(SyntaxList items) {
  std::vector<TypeId> parts = parse_each(items, &TypeParser::parse_any_kind);
  const TypeId function = parts[0];
  if (table_.kind(function) == Variable) use(items[0], function, function_kind(parts.size() - 1));
  if (table_.kind(function) == Lambda) {
    const std::vector<TypeId> variables = table_.variables_for(function);
    const TypeId body = table_.open(function, variables);
    std::optional<Kinds> kinds;
    if (table_.kind(body) == Named && table_.node(body).children == variables && scope_.kinds) {
      for (size_t i = 1; i < parts.size(); ++i) check_ungraded(items[i], parts[i]);
      ast::Variable* data = table_.node(body).binding;
      kinds = data != nullptr ? scope_.kinds(data, kDataRole) : Kinds(2, std::string(kTypeKind));
    }
    check_kinds(items.subspan(1), TypeList(parts).subspan(1),
                kinds ? *kinds : kinds_in(table_, body, variables));
  }
  return table_.make({Apply, std::move(parts)});
}

void TypeParser::check_kinds(SyntaxList written, TypeList arguments, const Kinds& kinds) {
  if (kinds.size() != arguments.size()) return;
  for (size_t i = 0; i < kinds.size(); ++i) {
    if (kinds[i].empty()) continue;
    if (find_variable(written[i])) {
      use(written[i], arguments[i], kinds[i]);
    } else if (kinds[i] == kTypeKind) {
      at(written[i], [&] { check_complete(table_, arguments[i]); });
    } else if (!has_kind(table_, arguments[i], kinds[i])) {
      reject(kMalformedType, written[i], kinds[i]);
    }
  }
}

TypeNode TypeParser::named(TypeKind kind, Syntax* id, std::string_view role,
                           std::vector<TypeId> children) {
  if (!id->is_identifier() || word(id) == "&") reject(kMalformedType, id, role);
  const std::optional<ast::Variable*> binding = scope_.binding ? scope_.binding(id) : nullptr;
  if (!binding || (kind != Where && scope_.kinds && !scope_.kinds(*binding, role))) {
    reject(kUndeclaredName, id, word(id), role);
  }
  // An import may have renamed it.
  return {kind, std::move(children), *binding != nullptr ? (*binding)->name : word(id), *binding};
}

TypeId TypeParser::parse_named(Syntax* syntax, std::string_view role) {
  const bool is_applied = syntax->is_pair() && syntax->is_list();
  const std::vector<Syntax*> written = is_applied ? syntax->cdr()->items() : std::vector<Syntax*>{};
  TypeNode node = named(Named, is_applied ? syntax->car() : syntax, role,
                        parse_each(written, &TypeParser::parse_any_kind));
  if (const auto kinds = scope_.kinds ? scope_.kinds(node.binding, role) : std::nullopt) {
    if (kinds->size() != written.size()) {
      reject(kInvalidType, syntax,
             fmt::format("`{}` takes {} argument{}, not {}", node.label, kinds->size(),
                         kinds->size() == 1 ? "" : "s", written.size()));
    }
    check_kinds(written, node.children, *kinds);
  }
  return table_.make(std::move(node));
}

TypeId TypeParser::parse_effect(Syntax* syntax) { return parse_named(syntax, kEffectRole); }

TypeId TypeParser::parse_constraint(Syntax* syntax) {
  const bool is_lacks = head_of(syntax) == "lacks";
  if (!syntax->is_list() || syntax->length() != (is_lacks ? 3 : 2)) {
    reject(kMalformedType, syntax, "(CLASS TYPE) or (lacks VARIABLE LABEL:)");
  }
  if (!is_lacks) return parse_named(syntax, kTypeClassRole);
  const std::vector<Syntax*> items = syntax->items();
  return table_.make({Lacks, {parse_variable(items[1], kRowKind)}, parse_label(items[2])});
}

}  // namespace jird
