// `[a xs ... b . tail]`, which the reader gives as `(@list a xs ... b . tail)`.
#include <vector>

#include "frontend/expand/forms/lists.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

ast::Node* expand_brackets(Expander& x, const Form& form) {
  Expander::Nesting nesting(x, form.syntax);
  std::vector<ListPart> parts;
  Syntax* rest = form.syntax->cdr();
  while (rest->is_pair() && !is_quotation(x, rest)) {
    Syntax* item = rest->car();
    rest = rest->cdr();
    if (is_tail_marker(x, item) && rest->is_list() && rest->length() == 1) {
      return build_list(x, form.syntax, parts, x.expand(rest->car()));
    }
    const bool is_spliced = rest->is_pair() && x.is_keyword(rest->car(), kEllipsis);
    if (is_spliced) {
      nesting.deepen(item);
      rest = rest->cdr();
    }
    parts.push_back({item, x.expand(item), is_spliced});
  }
  return build_list(x, form.syntax, parts, rest->is_null() ? nullptr : x.expand(rest));
}

}  // namespace

bool is_quotation(Expander& x, Syntax* rest) {
  if (!rest->is_list() || rest->length() != 2) return false;
  Syntax* head = rest->car();
  return (x.store.is_spelled(head, "quote") || x.store.is_spelled(head, "quasiquote")) &&
         !std::holds_alternative<ast::Variable*>(x.look_up(head).meaning);
}

constexpr CoreForm kBrackets{
    "@list",
    expand_brackets,
    0,
    kMany,
    "[item ...]",
    "A list of the items. One that `...` follows is spliced in, and a tail may follow `.` or `::`.",
    true};

}  // namespace jird
