#include "driver/cli/manuals.h"

#include <fmt/core.h>

#include <algorithm>
#include <cctype>
#include <sstream>

#include "backend/files.h"
#include "driver/cli/help.h"
#include "driver/cli/words.h"

namespace jird::cli {
namespace {

namespace fs = std::filesystem;

void list_commands(const Command& command, const std::string& path, CommandList& commands) {
  commands.push_back({path, command});
  for (const Command& subcommand : command.subcommands) {
    if (!subcommand.is_hidden) list_commands(subcommand, path + " " + subcommand.name, commands);
  }
}

std::string page_name(std::string path) {
  std::ranges::replace(path, ' ', '-');
  return path;
}

// What can be typed is kept from roff's typography, so that it can be copied from the page.
std::string roff_literal(const std::string& text) {
  std::string roff = text.starts_with('.') ? "\\&" : "";
  for (const char c : text) {
    static constexpr std::string_view kSpecial = "\\-'`~^\"";
    static constexpr const char* kEscapes[] = {"\\e",   "\\-",   "\\(aq", "\\(ga",
                                               "\\(ti", "\\(ha", "\\(dq"};
    const size_t index = kSpecial.find(c);
    roff += index == std::string_view::npos ? std::string(1, c) : kEscapes[index];
  }
  return roff;
}

// What is in backquotes becomes bold.
std::string roff_text(const std::string& text) {
  std::string line;
  std::istringstream parts(text);
  bool is_quoted = false;
  for (std::string part; std::getline(parts, part, '`'); is_quoted = !is_quoted) {
    line += is_quoted ? "\\fB" + roff_literal(part) + "\\fR" : roff_literal(part);
  }
  return line + '\n';
}

std::string roff_heading(std::string title) {
  std::ranges::transform(title, title.begin(), [](unsigned char c) { return std::toupper(c); });
  return title;
}

std::string man_page(const PlacedCommand& placed, const std::string& version,
                     const Words& related_pages) {
  const auto& [path, command] = placed;
  const std::string name = page_name(path);
  std::string page = fmt::format(".TH {} 1 \"\" \"jird {}\" \"User Commands\"\n.nh\n.ad l\n",
                                 roff_heading(name), version);
  page += fmt::format(".SH NAME\n{} \\- {}.SH SYNOPSIS\n", name, roff_text(command.summary));
  Words usages;
  for (const std::string& usage : usages_of(command)) {
    usages.push_back(roff_text(fmt::format("`{}`{}{}", path, usage.empty() ? "" : " ", usage)));
  }
  page += join(usages, ".br\n") + ".SH DESCRIPTION\n" + roff_text(command.summary + '.');
  for (const std::string& paragraph : paragraphs_of(command))
    page += ".PP\n" + roff_text(paragraph);
  for (const auto& [heading, rows] : tables_of(command)) {
    page += ".SH " + roff_heading(heading) + '\n';
    for (const auto& [term, text] : rows)
      page += ".TP\n" + roff_text('`' + term + '`') + roff_text(text);
  }
  page += ".SH EXAMPLES\n";
  for (const auto& [line, summary] : command.examples) {
    page += ".TP\n\\fB" + roff_literal(line) + "\\fR\n" + roff_text(summary);
  }
  return page + ".SH SEE ALSO\n.BR " + join(related_pages, " (1),\n.BR ") + " (1)\n.PP\n" +
         roff_text("The manual is in `share/doc/jird`, where jird is installed.");
}

// The pages of its parent and its subcommands.
Words related_pages(const PlacedCommand& placed) {
  const auto& [path, command] = placed;
  Words pages;
  if (path != "jird")
    pages.push_back(command.is_program ? "jird" : page_name(path.substr(0, path.rfind(' '))));
  for (const Command& subcommand : command.subcommands) {
    if (subcommand.is_hidden) continue;
    pages.push_back(subcommand.is_program ? subcommand.name
                                          : page_name(path + " " + subcommand.name));
  }
  return pages;
}

void write_file(const fs::path& file, const std::string& text) {
  make_folders(file.parent_path());
  write_whole_file(file, text);
}

void write_pages(const PlacedCommand& placed, const std::string& version, const fs::path& folder) {
  write_file(folder / (page_name(placed.path) + ".1"),
             man_page(placed, version, related_pages(placed)));
  for (const Command& subcommand : placed.command.subcommands) {
    if (subcommand.is_hidden || subcommand.is_program) continue;
    write_pages({placed.path + " " + subcommand.name, subcommand}, version, folder);
  }
}

}  // namespace

void write_manuals(const Command& jird, const std::string& version, const fs::path& share) {
  const auto write_program = [&](const Command& program) {
    const std::string& name = program.name;
    write_pages({name, program}, version, share / "man/man1");
    CommandList commands;
    list_commands(program, name, commands);
    write_file(share / "bash-completion/completions" / name, bash_completion(commands));
    write_file(share / "zsh/site-functions" / ("_" + name), zsh_completion(commands));
    write_file(share / "fish/vendor_completions.d" / (name + ".fish"), fish_completion(commands));
  };
  write_program(jird);
  for (const Command& command : jird.subcommands) {
    if (command.is_program) write_program(command);
  }
}

}  // namespace jird::cli
