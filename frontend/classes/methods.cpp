// The calls of methods, and slots by name.
#include <algorithm>
#include <array>
#include <optional>
#include <utility>

#include "frontend/classes/define_method.h"
#include "frontend/classes/support.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

using ast::Node;
using ast::Variable;

constexpr SourceError<> kOutsideMethod{"next-method-outside-method",
                                       "`@next-method` has a meaning only inside `defmethod`"};

// An argument before `...` is a list of arguments.
Node* call_method(Expander& x, Syntax* where, Syntax* receiver, Datum name, SyntaxList args,
                  Node* after) {
  const Builder make = x.at(where);
  Variable* object = make.variable("object");
  Steps steps{{object, x.expand(receiver)}};
  if (std::ranges::any_of(args, [&](Syntax* arg) { return x.is_keyword(arg, kEllipsis); })) {
    const std::array brackets{x.library_name("jird/gerbil", "@list", where)};
    Node* rest = x.expand(list_at(x, where, brackets, list_at(x, where, args)));
    Node* all = make.call(PrimId::cons, {make.reference(object), rest});
    Node* method = find_method(x, where, object, name, after);
    Variable* arguments = make.variable("arguments");
    steps.push_back({arguments, all});
    return make.let(std::move(steps),
                    make.call(PrimId::apply, {method, make.reference(arguments)}));
  }
  Nodes values = x.expand_each(args);
  values.insert(values.begin(), make.reference(object));
  return make.let(std::move(steps),
                  make.call(find_method(x, where, object, name, after), std::move(values)));
}

// {method object argument ...} or {object.method argument ...}
Node* expand_method_call(Expander& x, const Form& form) {
  const std::string spelling = x.spelling(x.parse_identifier(form[0]));
  const size_t dot = spelling.rfind('.');
  if (dot != std::string::npos && dot != 0 && dot + 1 != spelling.size()) {
    return call_method(x, form.syntax, x.store.identifier_like(form[0], spelling.substr(0, dot)),
                       x.datums.symbol(spelling.substr(dot + 1)), form.from(1), nullptr);
  }
  if (form.size() == 1) x.reject_shape(form.syntax, "a call {method object argument ...}");
  return call_method(x, form.syntax, form[1], form[0]->name()->symbol, form.from(2), nullptr);
}

Node* expand_next_method(Expander& x, const Form& form) {
  const std::optional<MethodName> method = current_method(x);
  if (!method) x.reject(kOutsideMethod, form.syntax);
  return call_method(x, form.syntax, form[0], method->name, form.from(1),
                     method->type.value(x.at(form.syntax)));
}

Node* read_slots(Expander& x, Syntax* where, Syntax* object, SyntaxList slots) {
  Node* value = x.expand(object);
  Expander::Nesting nesting(x, where);
  for (Syntax* slot : slots) {
    nesting.deepen(where);
    value = x.at(where).call(library_value(x, "slots", "slot-ref", where),
                             {value, x.quote(x.parse_identifier(slot))});
  }
  return value;
}

Node* expand_slot_ref(Expander& x, const Form& form) {
  return read_slots(x, form.syntax, form[0], form.from(1));
}

Node* expand_slot_set(Expander& x, const Form& form) {
  const size_t last = form.size() - 2;
  return x.at(form.syntax)
      .call(library_value(x, "slots", "slot-set!", form.syntax),
            {read_slots(x, form.syntax, form[0], form.from(1).first(last - 1)),
             x.quote(x.parse_identifier(form[last])), x.expand(form[last + 1])});
}

// The record type of a class.
Node* expand_type(Expander& x, const Form& form) {
  return resolve_type(x, form[0]).value(x.at(form.syntax));
}

constexpr std::array kMethodsForms{
    CoreForm{"@method", expand_method_call, 1, kMany, "{method object argument ...}",
             "Calls a method of an object."},
    CoreForm{"@next-method", expand_next_method, 1, kMany, "(@next-method self argument ...)",
             "In a method, calls the next one of its name on the precedence list."},
    CoreForm{"@", expand_slot_ref, 2, kMany, "(@ object slot ...)",
             "Reads a slot of any class by name, or a path of slots."},
    CoreForm{"@-set!", expand_slot_set, 3, kMany, "(@-set! object slot ... value)",
             "Writes a slot of any class by name, without its contract."},
    CoreForm{"%type", expand_type, 1, 1, "(%type Class)"},
};

}  // namespace

CoreForms method_forms() { return kMethodsForms; }

}  // namespace jird
