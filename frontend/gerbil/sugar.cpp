// The small forms that rules cannot express.
#include <algorithm>
#include <array>
#include <string>
#include <utility>
#include <vector>

#include "frontend/classes/dotted.h"
#include "frontend/expand/forms/basic.h"
#include "frontend/gerbil/forms.h"

namespace jird {

constexpr CoreForm kSlot{.name = "<>",
                         .usage = "(cut procedure <>)",
                         .doc = "In `cut` and its like, stands for an argument."};
constexpr CoreForm kRestSlot{.name = "<...>",
                             .usage = "(cut procedure <...>)",
                             .doc = "In `cut` and its like, stands for the remaining arguments."};

namespace {

using ast::Node;

constexpr SourceError<> kRestSlotNotLast{"malformed-form",
                                         "`<...>` must be the last operand of `cut`"};

// (set! (getter operand ...) value) is (getter-set! operand ... value).
Node* expand_setter_call(Expander& x, const Form& form) {
  std::vector<Syntax*> call = x.parse_list(form[0], "a name, or a call (name operand ...)");
  Syntax* getter = x.parse_identifier(call[0]);
  if (Syntax* expanded = x.expand_as(MacroRole::AssignCall, getter, form.syntax))
    return x.expand(expanded);
  call[0] = x.store.identifier_like(getter, x.spelling(getter) + "-set!");
  call.push_back(form[1]);
  return x.expand(list_at(x, form.syntax, call));
}

Node* expand_assignment(Expander& x, const Form& form) {
  if (form[0]->is_pair()) return expand_setter_call(x, form);
  Syntax* id = x.parse_identifier(form[0]);
  if (is_dotted(x, id)) return assign_dotted(x, id, form[1]);
  if (Syntax* expanded = x.expand_as(MacroRole::AssignName, id, form.syntax))
    return x.expand(expanded);
  return expand_set(x, form);
}

Node* expand_cut(Expander& x, const Form& form) {
  const Environment::Scope scope(x.environment);
  Variables params;
  std::vector<Syntax*> call;
  bool has_rest = false;
  for (Syntax* item : form.operands) {
    if (has_rest) x.reject(kRestSlotNotLast, item);
    has_rest = x.is_keyword(item, kRestSlot);
    if (has_rest || x.is_keyword(item, kSlot)) {
      item = fresh_name(x, "<>", item);
      params.push_back(x.bind_variable(item));
    }
    call.push_back(item);
  }
  if (has_rest) call.insert(call.begin(), x.library_name("jird/control", "apply", form.syntax));
  return x.at(form.syntax)
      .lambda(std::move(params), has_rest, x.expand(list_at(x, form.syntax, call)));
}

Node* expand_bytes(Expander& x, const Form& form) {
  const std::string text = x.parse_string(form[0], "a string");
  const Value bytes = allocate_bytes(x.datums.vm(), JIRD_BYTEVECTOR, text.size());
  std::ranges::copy(text, jird_bytes(bytes));
  return x.at(form.syntax).constant(bytes);
}

constexpr std::array kSugarForms{
    CoreForm{"set!", expand_assignment, 2, 2,
             "(set! name value) or (set! (getter operand ...) value)",
             "Gives a variable a new value, or calls `(getter-set! operand ... value)`."},
    CoreForm{"cut", expand_cut, 1, kMany, "(cut procedure operand ...)",
             "A procedure with a parameter for each operand `<>`, and the rest for `<...>`."},
    CoreForm{"@bytes", expand_bytes, 1, 1, "(@bytes string)",
             "The UTF-8 bytes of a string, as a literal u8vector."},
};

}  // namespace

CoreForms sugar_forms() { return kSugarForms; }

}  // namespace jird
