// The commands of `jird`. main.cpp lists them.
#pragma once

#include <vector>

#include "driver/cli/description.h"

namespace jird {

struct Request;

cli::Command describe_build();
cli::Command describe_run();
cli::Command describe_repl();
cli::Command describe_check();
cli::Command describe_explain();
cli::Command describe_types();
cli::Command describe_doc();
cli::Command describe_ir();
cli::Command describe_gxi();

// What several commands share.
cli::Operand file_operand(Request& request);
std::vector<cli::Option> foreign_options();                 // -cc-options and -ld-options
std::vector<cli::Option> source_options(Request& request);  // those, and -I
std::vector<cli::Variable> source_variables();              // of every command that loads modules
std::vector<cli::Variable> building_variables();            // those, and the ones for running clang

}  // namespace jird
