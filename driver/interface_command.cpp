// `jird ir --interface`.
#include <cstdio>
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
    const std::string text = print_declarations(*module, session.datums);
    if (std::fputs(text.c_str(), stdout) == EOF || std::fflush(stdout) != 0) {
      throw_file_error("write", "the standard output");
    }
    return EXIT_SUCCESS;
  });
}

}  // namespace jird
