// Gerbil's commands, and what they share.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/description.h"

namespace jird {

cli::Command describe_gxc();
cli::Command describe_make();
cli::Command describe_gxtest();
cli::Command describe_gxpkg();
cli::Command describe_gerbil();

// $GERBIL_PATH, or else ~/.gerbil.
std::filesystem::path gerbil_path();
// Beside a gerbil.pkg, an unset GERBIL_PATH becomes ./.gerbil. Any other is made absolute.
void use_package_environment(bool is_global);

int print_gerbil_version();

cli::Option plain_option(cli::Words names, std::string value, std::string summary,
                         cli::Destination into = {});

// A command that is a module of :std/tools. Its `main` gets the command's name, then the last name
// of each option that was given with its value, then an empty word, and then the operands.
struct Tool {
  std::string module;
  std::string command;
  cli::Words options;
  cli::Words operands;
  bool is_global = false;

  cli::Option option(cli::Words names, std::string value, std::string summary);
  cli::Option global_option(cli::Words names = {"-g", "--global-env"});
  [[nodiscard]] int run() const;
};

}  // namespace jird
