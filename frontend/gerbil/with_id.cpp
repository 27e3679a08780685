// (with-id ((name context part ...) ...) form ...) puts identifiers that it spells from parts in
// place of the names.
#include <string>
#include <unordered_map>
#include <vector>

#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

using Replacements = std::unordered_map<const Name*, Syntax*>;

void spell(Expander& x, Syntax* part, std::string& text) {
  const Expander::Nesting nesting(x, part);
  x.spend(Work::Syntax);
  if (part->is_identifier()) {
    text += x.spelling(part);
  } else if (part->is_list()) {
    for (Syntax* item : part->items()) spell(x, item, text);
  } else if (is_keyword_literal(x, part)) {
    text += x.datums.name(part->atom());
  } else if (jird_is_fixnum(literal_of(x, part))) {
    text += std::to_string(jird_fixnum_value(literal_of(x, part)));
  } else {
    text += x.parse_string(part, "a name, a keyword, a string or an integer");
  }
}

// `(name 'spelling)`, with any of the three quotation marks, asks for a new identifier.
Syntax* make_identifier(Expander& x, Syntax* clause, SyntaxList parts) {
  if (parts.size() == 1) {
    const auto quoted = x.parse_list(parts[0], "a quoted name, or a context and parts", 2, 2);
    return fresh_name(x, x.spelling(x.parse_identifier(quoted[1])), clause);
  }
  std::string text;
  for (Syntax* part : parts.subspan(1)) spell(x, part, text);
  return x.store.identifier_like(x.parse_identifier(parts[0]), text);
}

Syntax* substitute(Expander& x, Syntax* syntax, const Replacements& replacements) {
  x.spend(Work::Syntax);
  if (syntax->is_identifier()) {
    const auto found = replacements.find(syntax->name());
    return found == replacements.end() ? syntax : found->second;
  }
  // A labelled datum may be circular, so it stays as it is.
  if (syntax->label() != 0 || !(syntax->is_pair() || syntax->is_vector())) return syntax;
  const Expander::Nesting nesting(x, syntax);
  if (syntax->is_vector()) {
    return x.store.vector(substitute(x, syntax->elements(), replacements), Source::of(syntax));
  }
  std::vector<Syntax*> items = syntax->items();
  for (Syntax*& item : items) item = substitute(x, item, replacements);
  return x.store.list(items, substitute(x, syntax->tail(), replacements), Source::of(syntax));
}

std::vector<Syntax*> splice_with_id(Expander& x, const Form& form) {
  Replacements replacements;
  for (Syntax* clause : x.parse_list(form[0], "a list of clauses")) {
    const auto parts = x.parse_list(clause, "a clause (name context part ...)", 2);
    replacements.emplace(x.parse_identifier(parts[0])->name(),
                         make_identifier(x, clause, SyntaxList(parts).subspan(1)));
  }
  std::vector<Syntax*> forms;
  for (Syntax* item : form.from(1)) forms.push_back(substitute(x, item, replacements));
  return forms;
}

}  // namespace

constexpr CoreForm kWithId{"with-id",
                           splice_with_id,
                           1,
                           kMany,
                           "(with-id ((name context part ...) ...) form ...)",
                           "Replaces each name by the identifier that its parts spell, as if "
                           "written where the context was."};

}  // namespace jird
