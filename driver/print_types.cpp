#include <cstdlib>
#include <string>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/installation.h"
#include "driver/type_commands.h"
#include "frontend/deep_stack.h"
#include "frontend/expand/expander.h"
#include "frontend/typed/declarations.h"

namespace jird {

int print_types(const std::string& file, const std::vector<std::string>& library_dirs) {
  return run_on_deep_stack([&] {
    const Machine machine;
    Session session(machine.vm(), search_path(library_dirs));
    const Module* module = session.frontend.load_program(file);
    session.diagnostics.print();
    if (module == nullptr || session.diagnostics.error_count() != 0) return EXIT_FAILURE;
    std::string text;
    for (ast::Variable* variable : module->defined_variables()) {
      const Binding* binding = module->find(session.frontend.expander().store.name(variable->name));
      // A form may define variables that no name means.
      if (binding == nullptr || binding->meaning != Meaning(variable)) continue;
      if (declaration_of(session.datums.types(), variable)) continue;
      const TypeId type =
          variable->sig.value_or(facts_of(*variable).summary.type.value_or(kAnyType));
      text.append(variable->name).append(" : ").append(session.datums.types().print(type)) += '\n';
    }
    write_standard_output(text);
    return EXIT_SUCCESS;
  });
}

}  // namespace jird
