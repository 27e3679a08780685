#include "driver/cli/help.h"

#include <fmt/core.h>

#include <sstream>
#include <utility>

#include "driver/cli/words.h"

namespace jird::cli {
namespace {

constexpr size_t kWidth = 80;
constexpr size_t kTextColumn = 24;

std::string row_text(const HelpRow& row) {
  const std::string term = "  " + row.term;
  if (term.size() + 2 <= kTextColumn) {
    return filled(fmt::format("{:{}}", term, kTextColumn), row.text);
  }
  return term + '\n' + filled(std::string(kTextColumn, ' '), row.text);
}

}  // namespace

std::string filled(std::string line, const std::string& text) {
  const size_t indent = line.size();
  std::string lines;
  std::istringstream words(text);
  for (std::string word; words >> word;) {
    if (line.size() > indent && line.size() + 1 + word.size() > kWidth) {
      lines += std::exchange(line, std::string(indent, ' ')) + '\n';
    }
    line += line.size() > indent ? " " + word : word;
  }
  return lines + line + '\n';
}

Words usages_of(const Command& command) {
  if (!command.usages.empty()) return command.usages;
  Words parts;
  if (!command.options.empty()) parts.emplace_back("[OPTION...]");
  if (!command.subcommands.empty()) parts.emplace_back("COMMAND [ARG...]");
  for (const Operand& operand : command.operands) {
    const std::string part = operand.name + (is_repeated(operand) ? "..." : "");
    parts.push_back(operand.is_optional ? "[" + part + "]" : part);
  }
  return {join(parts, " ")};
}

Words paragraphs_of(const Command& command) {
  Words paragraphs;
  std::istringstream lines(command.details);
  for (std::string line; std::getline(lines, line);) {
    if (!line.empty()) paragraphs.push_back(line);
  }
  return paragraphs;
}

std::vector<HelpTable> tables_of(const Command& command) {
  HelpTable commands{"Commands", {}};
  for (const Command& subcommand : command.subcommands) {
    if (!subcommand.is_hidden) commands.rows.push_back({subcommand.name, subcommand.summary});
  }
  HelpTable operands{"Arguments", {}};
  for (const Operand& operand : command.operands) {
    if (!operand.summary.empty()) operands.rows.push_back({operand.name, operand.summary});
  }
  HelpTable options{"Options", {}};
  for (const Option& option : options_with_help(command)) {
    const std::string names = join(option.names, ", ");
    options.rows.push_back(
        {option.value.empty() ? names : names + " " + option.value, option.summary});
  }
  HelpTable variables{"Environment", {}};
  for (const auto& [name, summary] : command.variables) variables.rows.push_back({name, summary});

  std::vector<HelpTable> tables = {commands, operands, options, variables};
  std::erase_if(tables, [](const HelpTable& table) { return table.rows.empty(); });
  return tables;
}

std::string help_text(const Command& command, const std::string& path) {
  std::string text;
  for (const std::string& usage : usages_of(command)) {
    text +=
        filled((text.empty() ? "Usage: " : "       ") + path + (usage.empty() ? "" : " "), usage);
  }
  text += '\n' + filled("", command.summary + '.');
  for (const std::string& paragraph : paragraphs_of(command)) text += '\n' + filled("", paragraph);
  for (const auto& [heading, rows] : tables_of(command)) {
    text += '\n' + heading + ":\n";
    for (const HelpRow& row : rows) text += row_text(row);
  }
  if (!command.examples.empty()) text += "\nExamples:\n";
  for (const auto& [line, summary] : command.examples) {
    text += "  " + line + '\n' + filled("      ", summary);
  }
  if (!command.subcommands.empty()) {
    text += '\n' + filled("", fmt::format("`{} COMMAND --help` describes a command.", path));
  }
  return text;
}

}  // namespace jird::cli
