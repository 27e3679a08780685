// The forms with labels, marks and tails: records, variants, arrows and handlers.
#include <algorithm>
#include <set>
#include <utility>

#include "frontend/types/arrows.h"
#include "frontend/types/parser_state.h"
#include "frontend/types/rows.h"

namespace jird {

using enum TypeKind;

std::string TypeParser::parse_label(Syntax* syntax) {
  if (syntax->kind() != Syntax::Kind::Atom ||
      !jird_is_kind(datums_[syntax->atom()], JIRD_KEYWORD)) {
    reject(kMalformedType, syntax, "a label, such as `name:`");
  }
  return datums_.name(syntax->atom());
}

TypeId TypeParser::parse_tail(SyntaxList& items, std::string_view role) {
  const auto mark = std::ranges::find(items, "&", [&](Syntax* item) { return word(item); });
  if (mark == items.end()) return kNeverType;
  if (items.end() - mark != 2) reject(kMalformedType, *mark, "one variable or `_` after `&`");
  Syntax* tail = items.back();
  items = items.first(items.size() - 2);
  if (word(tail) == "?" && !find_variable(tail)) return table_.unknown();
  return word(tail) == "_" ? kAnyType : parse_variable(tail, role);
}

TypeId TypeParser::parse_row(const TypeForm& form, SyntaxList items) {
  Row row{.tail = parse_tail(items, kRowKind)};
  for (size_t i = 0; i < items.size(); i += 2) {
    const std::string label = parse_label(items[i]);
    if (i + 1 == items.size()) reject(kMalformedType, items[i], "a type after this label");
    if (!row.fields.emplace(label, parse_content(items[i + 1])).second) {
      reject(kRepeatedInType, items[i], label + ':');
    }
  }
  return make_row(table_, form.kind, std::move(row));
}

TypeId TypeParser::parse_with_effects(Syntax* syntax, const TypeForm& form, SyntaxList items) {
  const size_t count =
      std::ranges::find(items, "!", [&](Syntax* item) { return word(item); }) - items.begin();
  if (form.kind == Handler ? count != 3 : count == 0) reject(kMalformedType, syntax, form.usage);
  TypeNode node{form.kind};
  if (form.kind == Handler) {
    node.children = {parse_effect(items[0]), parse(items[1])};
  } else {
    node.children = parse_parameters(items.first(count - 1));
  }
  node.children.push_back(parse(items[count - 1]));
  SyntaxList listed = items.subspan(std::min(count + 1, items.size()));
  const TypeId tail = parse_tail(listed, kEffectsKind);
  std::vector<TypeId> effects = parse_each(listed, &TypeParser::parse_effect);
  effects.push_back(tail);
  node.children.push_back(make_effects(table_, std::move(effects)));
  return table_.make(std::move(node));
}

std::vector<TypeId> TypeParser::parse_parameters(SyntaxList items) {
  std::vector<TypeId> parameters;
  std::set<std::string> labels;
  TypeKind stage = Arrow;  // then `Optional`, then `Rest`
  for (Syntax* item : items) {
    const TypeForm* form = find_type_form(head_of(item));
    const bool is_marked = form != nullptr && form->kind >= Optional && form->kind <= Rest;
    const TypeKind kind = is_marked ? form->kind : Arrow;
    if (stage == Rest || kind < stage) {
      reject(kMalformedType, item, "required parameters, then `opt` ones, then one `rest`");
    }
    if (kind != Key) stage = kind;
    if (!is_marked) {
      parameters.push_back(parse(item));
      continue;
    }
    const std::vector<Syntax*> operands = operands_of(item, *form);
    const std::string label = kind == Key ? parse_label(operands[0]) : "";
    if (kind == Key && !labels.insert(label).second) {
      reject(kRepeatedInType, operands[0], label + ':');
    }
    parameters.push_back(table_.make({kind, {parse(operands.back())}, label}));
  }
  return parameters;
}

}  // namespace jird
