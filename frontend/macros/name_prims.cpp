// The primitives that ask what names mean.
#include "frontend/classes/class_description.h"
#include "frontend/gerbil/pattern.h"
#include "frontend/macros/procedural.h"
#include "frontend/macros/syntax_error.h"
#include "runtime/state.h"

#define JIRD_ROWS "runtime/prims/syntax.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

template <typename Compare>
Value compare_identifiers(Vm* vm, Value a, Value b, Compare compare) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    const Name* first = values.name(a);
    const Name* second = values.name(b);
    if (first == nullptr || second == nullptr) {
      return fail_expected(vm, "an identifier", first == nullptr ? a : b);
    }
    return jird_boolean(compare(values.x.environment, first, second));
  });
}

Value syntax_local_value(Vm* vm, Value id, Value if_keyword, Value otherwise) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (values.name(id) == nullptr) return fail_expected(vm, "an identifier", id);
    Syntax* syntax = values.syntax(id);
    const Meaning meaning = values.x.look_up(syntax).meaning;
    if (std::holds_alternative<Broken>(meaning)) throw FormRejected{};
    const auto* macro = std::get_if<const Macro*>(&meaning);
    if (macro == nullptr) {
      return std::holds_alternative<const CoreForm*>(meaning) ? if_keyword : otherwise;
    }
    if (const ClassInfo* info = find_class(values.x, syntax)) {
      return make_pair(vm, if_keyword, values.handle(describe_class(values.x, *info, syntax)));
    }
    const auto* procedural = dynamic_cast<const ProceduralMacro*>(*macro);
    return procedural == nullptr ? if_keyword : procedural->value(values.x, syntax);
  });
}

Value is_match_pattern(Vm* vm, Value value, Value /*unused*/, Value /*unused*/) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (values.mark() == nullptr) return fail(vm, "no macro is running");
    return jird_boolean(PatternCompiler::is_pattern(values.x, values.syntax(value)));
  });
}

Value describe_binding(Expander& x, const Syntax* id) {
  const Meaning meaning = x.look_up(id).meaning;
  if (std::holds_alternative<Unbound>(meaning)) return JIRD_FALSE;
  std::string_view kind = "syntax";
  std::string name = x.spelling(id);
  if (const auto* variable = std::get_if<ast::Variable*>(&meaning)) {
    const Module* module = (*variable)->module;
    kind = module == nullptr ? "local" : module->is_interactive ? "top" : "module";
    const bool has_prefix = kind == "module" && !module->is_stdlib && !module->name_space.empty();
    name = (has_prefix ? module->name_space + "#" : "") + (*variable)->name;
  } else if (const auto* prim = std::get_if<PrimId>(&meaning)) {
    kind = "module";
    name = prim_info(*prim).name;
  }
  Vm* vm = x.datums.vm();
  return make_pair(vm, intern(vm, kind), intern(vm, name));
}

}  // namespace
}  // namespace jird

using namespace jird;

Value jird_bound_identifier_equal_p(Vm* vm, Value a, Value b) {
  return compare_identifiers(vm, a, b, [](Environment&, const Name* first, const Name* second) {
    return first == second;
  });
}

Value jird_free_identifier_equal_p(Vm* vm, Value a, Value b) {
  return compare_identifiers(vm, a, b,
                             [](Environment& names, const Name* first, const Name* second) {
                               return names.same_meaning(first, second, names.here());
                             });
}

Value jird_syntax_local_introduce(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (values.mark() == nullptr) return value;
    return values.handle(flip_mark(values.x, values.syntax(value), values.mark()));
  });
}

JIRD_REENTRANT(syntax_local_value, syntax_local_value)
JIRD_REENTRANT(match_pattern_p, is_match_pattern)

Value jird_expander_phase(Vm* vm) {
  const Module* module = state_of(vm).expander->environment.here().module;
  return jird_fixnum(module == nullptr ? 0 : module->phase);
}

Value jird_expander_compiling_p(Vm* vm) {
  const Module* module = state_of(vm).expander->environment.here().module;
  return jird_boolean(module != nullptr && !module->is_interactive);
}

Value jird_seal_syntax(Vm* vm, Value value) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    Expander& x = values.x;
    if (values.mark() == nullptr) return values.handle(values.syntax(value));
    const Mark* seal = x.store.new_mark(x.environment.here(), values.mark()->use, false);
    return values.handle(x.store.wrap(values.syntax(value), seal));
  });
}

Value jird_binding_of(Vm* vm, Value id) {
  return run_hosted(vm, [&](const SyntaxValues& values) {
    if (!is_identifier(id)) return fail_expected(vm, "an identifier", id);
    return describe_binding(values.x, values.syntax(id));
  });
}
