// The man pages and the shell completions, made from the descriptions of the commands.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "driver/cli/description.h"

namespace jird::cli {

struct PlacedCommand {
  std::string path;  // as it is typed, such as "jird build"
  const Command& command;
};

// The program first, and then its subcommands at every depth.
using CommandList = std::vector<PlacedCommand>;

std::string bash_completion(const CommandList& commands);
std::string zsh_completion(const CommandList& commands);
std::string fish_completion(const CommandList& commands);

// Writes those of `jird` and of its other names under `share`, where man and the shells look.
void write_manuals(const Command& jird, const std::string& version,
                   const std::filesystem::path& share);

}  // namespace jird::cli
