#include "frontend/libraries/unbound.h"

#include "frontend/foreign/forms.h"
#include "frontend/libraries/libraries.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

// What a module defines or passes on under a name.
Meaning find_in(Expander& x, const Module& module, std::string_view spelling) {
  if (module.is_stdlib && spelling.starts_with('%')) return {};
  const Name* name = x.store.name(spelling);
  const Binding* binding = module.find(name);
  if (binding != nullptr && !binding->is_imported) return binding->meaning;
  const Meaning* exported = module.find_export(name);
  return exported != nullptr ? *exported : Meaning();
}

Meaning find_in_prelude(Expander& x, std::string_view name, const Syntax* where) {
  // The prelude's own modules cannot see it.
  Module* prelude = x.environment.module().prelude;
  if (prelude == nullptr || !x.environment.module().is_stdlib) {
    prelude = &x.libraries.load_internal("gerbil/core", where);
  }
  return find_in(x, *prelude, name);
}

// Whether the top level is where a name would be looked for in the end. What the macro of a module
// introduces is that module's to define.
bool belongs_to_top_level(const Name* name) {
  const Mark* first = nullptr;
  for (; name->mark != nullptr; name = name->unmarked) first = name->mark;
  return first == nullptr || first->definition.module->is_interactive;
}

}  // namespace

Meaning find_global(Expander& x, std::string_view name, const Syntax* where) {
  if (name.starts_with("##")) {
    const Meaning exact = find_in_prelude(x, name, where);
    if (!std::holds_alternative<Unbound>(exact)) return exact;
    return find_in_prelude(x, name.substr(2), where);
  }
  const size_t mark = name.find('#', 1);
  if (mark == std::string_view::npos) return find_in_prelude(x, name, where);

  std::string space(name.substr(0, mark));
  if (space == "gx") space = "gerbil/expander";
  // jird's own modules load on demand.
  const bool is_stdlib = space.starts_with("std/") || space.starts_with("gerbil/");
  if (is_stdlib && !is_internal_id(space) && space != x.environment.module().id &&
      x.libraries.exists(space)) {
    return find_in(x, x.libraries.load_id(space, where), name.substr(mark + 1));
  }
  // An executable's own modules are there from its start, but are read on demand.
  if (!is_internal_id(space) && !x.libraries.interfaces().embedded_path(space).empty()) {
    x.libraries.load_id(space, where);
  }
  x.libraries.interfaces().note_outside_influence();
  std::vector<const Module*> modules(x.libraries.modules().begin(), x.libraries.modules().end());
  for (const Module* open = &x.environment.module(); open != nullptr; open = open->parent) {
    modules.push_back(open);
    const Binding* nested = open->find(x.store.name(space.substr(space.rfind('~') + 1)));
    if (nested != nullptr && std::holds_alternative<Module*>(nested->meaning)) {
      modules.push_back(std::get<Module*>(nested->meaning));
    }
  }
  for (const Module* module : modules) {
    if (module->name_space != space || is_internal_id(module->id)) continue;
    const Meaning meaning = find_in(x, *module, name.substr(mark + 1));
    if (!std::holds_alternative<Unbound>(meaning)) return meaning;
  }
  return {};
}

Meaning resolve_unbound(Expander& x, Syntax* id) {
  Module& module = x.environment.module();
  const std::string name = x.spelling(id);
  if (name.starts_with("##")) return find_global(x, name, id);
  if (module.is_gerbil && name.find('#', 1) != std::string::npos) {
    const Meaning meaning = find_global(x, name, id);
    if (!std::holds_alternative<Unbound>(meaning) || module.is_stdlib) return meaning;
    if (!module.is_interactive) return declare_undefined(x, id);
  }
  if (!module.is_interactive || module.phase != 0 || !belongs_to_top_level(id->name())) return {};
  const Name* plain = plain_name(x, id);
  if (const Binding* binding = module.find(plain)) return binding->meaning;
  ast::Variable* variable = declare_undefined(x, id);
  module.bind(plain, {variable, {}});
  // It gets a copy, since a later form may still define the name.
  if (ast::Variable* foreign = find_foreign_global(x, plain)) {
    x.store.keep_scratch();
    module.add_step({nullptr, x.at(id).assign(variable, x.at(id).reference(foreign))});
  }
  return variable;
}

ast::Variable* declare_undefined(Expander& x, Syntax* id) {
  ast::Variable* variable = x.new_variable(id);
  variable->assigned = true;  // so nothing looks for its value
  x.environment.module().add_variable(*variable);
  return variable;
}

}  // namespace jird
