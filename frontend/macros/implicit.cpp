// The keywords that stand, unwritten, before every call and every reference.
#include <array>

#include "frontend/expand/expander.h"
#include "frontend/macros/tables.h"

namespace jird {
namespace {

ast::Node* expand_app(Expander& x, const Form& form) {
  return x.expand_call(x.store.pair(form[0], form.syntax->cdr()->cdr(), Source::of(form.syntax)));
}

ast::Node* expand_ref(Expander& x, const Form& form) {
  return x.expand_reference(x.parse_identifier(form[0]));
}

constexpr std::array kImplicitForms{
    CoreForm{"%%app", expand_app, 1, kMany, "(%%app procedure argument ...)",
             "What every call expands to. Bind it to a macro to change the calls in its scope."},
    CoreForm{"%%ref", expand_ref, 1, 1, "(%%ref name)",
             "What every reference expands to. Bind it to a macro to change the references in its "
             "scope."},
};

}  // namespace

CoreForms implicit_forms() { return kImplicitForms; }

}  // namespace jird
