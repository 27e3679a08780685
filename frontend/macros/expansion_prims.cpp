// The primitives that expand a form: where the running macro is used, or else where `eval` would.
// What the form defines is forgotten.
#include "frontend/expand/body.h"
#include "frontend/libraries/detour.h"
#include "frontend/macros/core_syntax.h"
#include "frontend/macros/syntax_error.h"
#include "frontend/top_level.h"

#define JIRD_ROWS "runtime/prims/syntax.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

Syntax* expand_fully(Expander& x, Syntax* form) {
  Body body(x);
  body.add(form);
  return to_core_syntax(x, body.finish(), form);
}

Syntax* expand_once(Expander& x, Syntax* form) {
  if (Syntax* expanded = x.expand_as(MacroRole::Identifier, form, form)) return expanded;
  if (!form->is_pair() || !form->car()->is_identifier()) return form;
  const Meaning meaning = x.look_up(form->car()).meaning;
  const auto* macro = std::get_if<const Macro*>(&meaning);
  return macro == nullptr ? form : x.apply_macro(**macro, form);
}

Syntax* expand_head(Expander& x, Syntax* form) {
  x.expand_macros(form);
  return form;
}

template <Syntax* (*kExpand)(Expander&, Syntax*)>
Value expand_value(Vm* vm, Value value, Value position, Value /*unused*/) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    Expander& x = values.x;
    Syntax* form = values.syntax(value);
    const size_t errors_before = x.diagnostics.error_count();
    if (values.mark() != nullptr && position == JIRD_FALSE) {
      const Environment::Scope scope(x.environment);
      form = kExpand(x, form);
    } else {
      TopLevel& outer = position == JIRD_FALSE
                            ? default_top_level(x, Dialect::Gerbil)
                            : x.state<TopLevels>().all[jird_fixnum_value(position)];
      if (!outer.load_prelude()) throw FormRejected{};
      TopLevel scratch(x, outer.dialect(), &outer.module());
      if (!detour(x, &scratch.module(), [&] { form = kExpand(x, form); })) throw FormRejected{};
    }
    if (x.diagnostics.error_count() != errors_before) throw FormRejected{};
    return values.handle(form);
  });
}

}  // namespace
}  // namespace jird

JIRD_REENTRANT(core_expand, jird::expand_value<jird::expand_fully>)
JIRD_REENTRANT(core_expand_once, jird::expand_value<jird::expand_once>)
JIRD_REENTRANT(core_expand_head, jird::expand_value<jird::expand_head>)
