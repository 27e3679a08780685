// What --help prints.
#pragma once

#include <string>
#include <vector>

#include "driver/cli/description.h"

namespace jird::cli {

struct HelpRow {
  std::string term;
  std::string text;
};

struct HelpTable {
  std::string heading;
  std::vector<HelpRow> rows;
};

// `line` is the start of the first line. The others are indented as far as it reaches.
std::string filled(std::string line, const std::string& text);

// What may follow the command's name, one form each.
Words usages_of(const Command& command);
Words paragraphs_of(const Command& command);
// Those that are not empty, of its commands, operands, options and variables.
std::vector<HelpTable> tables_of(const Command& command);

// `path` is the command as it is typed, such as "jird build".
std::string help_text(const Command& command, const std::string& path);

}  // namespace jird::cli
