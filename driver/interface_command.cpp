// `jird ir --interface`.
#include <cstdlib>
#include <filesystem>
#include <string>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/commands.h"
#include "driver/installation.h"
#include "frontend/deep_stack.h"
#include "middle/static/declarations.h"

namespace jird {

int interface_command(const Request& request) {
  return run_on_deep_stack([&] {
    Machine machine;
    Session session(machine.vm(), search_path(request.library_dirs));
    Module* module = session.frontend.load_as_import(request.file);
    session.diagnostics.print();
    if (module == nullptr) return EXIT_FAILURE;
    write_standard_output(print_declarations(*module, session.datums));
    return EXIT_SUCCESS;
  });
}

}  // namespace jird
