// What each command of `jird` does, once its options are parsed.
#pragma once

#include <string>
#include <vector>

#include "backend/toolchain_options.h"
#include "driver/pass_options.h"

namespace jird {

struct Request {
  std::string file;
  std::vector<std::string> library_dirs;
  bool optimize = true;
  bool warnings_are_errors = false;
  PassOptions passes;
  ToolchainOptions toolchain;
  bool notes = false;                     // check
  bool json = false;                      // explain
  bool interface = false;                 // ir
  std::string output;                     // build; empty for the default
  bool stop_before_clang = false;         // build
  std::string last_pass;                  // ir; empty for all the passes
  std::vector<std::string> program_args;  // run, gxi
  std::string language;                   // repl
  bool interpret = false;                 // run
  std::string flame_graph;                // run; empty for the default
};

// Each returns the exit status. A fault in the source is reported on stderr; any other failure is
// thrown, with a text for the user.
int build_command(const Request& request);
int check_command(const Request& request);
int explain_command(const Request& request);
int ir_command(const Request& request);
int interface_command(const Request& request);
// On success the program takes over this process.
int run_command(const Request& request);
int repl_command(const Request& request);
int gxi_command(const Request& request);

}  // namespace jird
