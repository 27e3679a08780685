#include "frontend/typed/record_names.h"

#include "frontend/types/type_table.h"

namespace jird {

ast::Variable* record_type_named(Expander& x, const Meaning& meaning) {
  auto* const* variable = std::get_if<ast::Variable*>(&meaning);
  if (variable == nullptr) return nullptr;
  const ast::Variable& name = **variable;
  const auto& known = x.state<RecordNames>().types;
  if (const auto found = known.find(&name); found != known.end()) {
    x.store.keep_scratch();
    x.datums.types().declare_class(found->second, found->second->name, class_traits::Struct);
    return found->second;
  }
  // In an interface file the hidden variable comes just before, and its facts declare the class.
  if (name.module == nullptr || name.module == &x.environment.module() || name.index == 0) {
    return nullptr;
  }
  ast::Variable* hidden = name.module->variable(name.index - 1);
  if (hidden->name != name.name) return nullptr;
  facts_of(*hidden);
  return x.datums.types().find_class(hidden) ? hidden : nullptr;
}

}  // namespace jird
