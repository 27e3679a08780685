// The completion scripts. Each works out which subcommand has been typed, and offers its words.
#include <fmt/core.h>

#include <algorithm>
#include <string>
#include <string_view>

#include "driver/cli/manuals.h"
#include "driver/cli/words.h"

namespace jird::cli {
namespace {

// What may stand in one place of a command line.
struct Candidates {
  Words words;
  bool has_files = false;
  bool has_folders = false;
};

Candidates candidates_for(const std::string& name, const Words& choices) {
  const auto mentions = [&](const char* part) { return name.find(part) != std::string::npos; };
  return {choices, mentions("FILE") || mentions("OUT") || mentions("ARG"), mentions("DIR")};
}

Candidates operand_candidates(const Command& command) {
  Words names;
  Words choices;
  for (const Operand& operand : command.operands) {
    names.push_back(operand.name);
    choices = joined(choices, operand.choices);
  }
  return candidates_for(join(names, " "), choices);
}

std::string escaped(const std::string& text, std::string_view special, std::string_view before) {
  std::string result;
  for (const char c : text) {
    if (special.find(c) != std::string_view::npos) result += before;
    result += c;
  }
  return result;
}

std::string shell_quoted(const std::string& text) { return "'" + escaped(text, "'", "'\\'") + "'"; }

std::string without_backquotes(std::string text) {
  std::erase(text, '`');
  return text;
}

std::string function_name(std::string path) {
  std::ranges::replace(path, ' ', '_');
  return "_" + path;
}

std::string bash_case(const Words& patterns, const Candidates& candidates) {
  const char* others = candidates.has_files ? "default" : candidates.has_folders ? "dirnames" : "";
  return fmt::format("    {}) words={} others={} ;;\n", join(patterns, " | "),
                     shell_quoted(join(candidates.words, " ")), shell_quoted(others));
}

std::string zsh_action(const Candidates& candidates) {
  if (candidates.has_files) return "_files";
  if (candidates.has_folders) return "_files -/";
  return candidates.words.empty() ? " " : "(" + join(candidates.words, " ") + ")";
}

std::string zsh_option(const Option& option, const std::string& name) {
  const char* attaches = name.starts_with("--") ? "=" : name.size() == 2 ? "+" : "";
  std::string spec = fmt::format("*{}{}[{}]", name, value_count(option) == 1 ? attaches : "",
                                 escaped(without_backquotes(option.summary), "[]:\\", "\\"));
  for (size_t i = 0; i < value_count(option); ++i) {
    spec += fmt::format(":{}:{}", escaped(option.value, ":", "\\"),
                        zsh_action(candidates_for(option.value, option.choices)));
  }
  return spec;
}

std::string zsh_function(const PlacedCommand& placed) {
  const auto& [path, command] = placed;
  Words specs;
  for (const Option& option : options_with_help(command)) {
    for (const std::string& name : option.names) specs.push_back(zsh_option(option, name));
  }
  Words subcommands;
  for (const Command& subcommand : command.subcommands) {
    if (subcommand.is_hidden) continue;
    subcommands.push_back(
        shell_quoted(subcommand.name + ":" + without_backquotes(subcommand.summary)));
  }
  if (subcommands.empty()) {
    if (!command.operands.empty())
      specs.push_back("*: :" + zsh_action(operand_candidates(command)));
  } else {
    specs.insert(specs.end(), {"1: :->command", "*:: :->rest"});
  }
  std::ranges::transform(specs, specs.begin(), shell_quoted);
  const std::string arguments = "_arguments -S \\\n    " + join(specs, " \\\n    ");
  if (subcommands.empty())
    return fmt::format("{}() {{\n  {}\n}}\n", function_name(path), arguments);
  return fmt::format(R"({0}() {{
  local context state state_descr line
  local -A opt_args
  local -a subcommands=(
    {1})
  {2} && return
  case $state in
    command) _describe command subcommands{3} ;;
    rest) if (( $+functions[{0}_$words[1]] )); then {0}_$words[1]; else _files; fi ;;
    *) return 1 ;;
  esac
}}
)",
                     function_name(path), join(subcommands, "\n    "), arguments,
                     command.operands.empty() ? "" : " || _files");
}

std::string fish_quoted(const std::string& text) { return "'" + escaped(text, "'\\", "\\") + "'"; }

std::string fish_candidates(const Candidates& candidates) {
  if (candidates.has_files) return " -F";
  if (candidates.has_folders) return " -f -a '(__fish_complete_directories)'";
  return candidates.words.empty() ? " -f" : " -f -a " + fish_quoted(join(candidates.words, " "));
}

std::string fish_option(const Option& option) {
  std::string text;
  for (const std::string& name : option.names) {
    text += name.starts_with("--") ? " -l " + name.substr(2)
                                   : (name.size() == 2 ? " -s " : " -o ") + name.substr(1);
  }
  if (!option.value.empty())
    text += " -r" + fish_candidates(candidates_for(option.value, option.choices));
  return text + " -d " + fish_quoted(without_backquotes(option.summary));
}

Words quoted_paths(const CommandList& commands) {
  Words paths;
  for (const PlacedCommand& placed : commands) paths.push_back(shell_quoted(placed.path));
  return paths;
}

}  // namespace

std::string bash_completion(const CommandList& commands) {
  std::string values;
  std::string options;
  std::string operands;
  for (const auto& [path, command] : commands) {
    Candidates names;
    for (const Option& option : options_with_help(command)) {
      names.words = joined(names.words, option.names);
      if (option.value.empty()) continue;
      Words patterns;
      for (const std::string& name : option.names) {
        patterns.push_back(shell_quoted(fmt::format("{}:{}:", path, name)) + "*");
      }
      values += bash_case(patterns, candidates_for(option.value, option.choices));
    }
    options += bash_case({shell_quoted(path + ":") + "*:-"}, names);
    Candidates rest = operand_candidates(command);
    rest.words = joined(subcommand_names(command), rest.words);
    operands += bash_case({shell_quoted(path + ":") + "*"}, rest);
  }
  return fmt::format(R"(_{0}() {{
  local path={0} word words others
  local current=${{COMP_WORDS[COMP_CWORD]}} previous=${{COMP_WORDS[COMP_CWORD - 1]}}
  for word in "${{COMP_WORDS[@]:1:COMP_CWORD-1}}"; do
    case "$path $word" in
      {1}) path="$path $word" ;;
    esac
  done
  # The = of --option=value is a word of its own.
  if [[ $current == = ]]; then
    current=
  elif [[ $previous == = ]]; then
    previous=${{COMP_WORDS[COMP_CWORD - 2]}}
  fi
  case "$path:$previous:${{current:0:1}}" in
{2}{3}{4}  esac
  mapfile -t COMPREPLY < <(compgen -W "$words" -- "$current")
  if [[ $others ]]; then compopt -o "$others" 2>/dev/null; fi
  return 0
}}
complete -F _{0} {0}
)",
                     commands.front().path, join(quoted_paths(commands), " | "), values, options,
                     operands);
}

std::string zsh_completion(const CommandList& commands) {
  const std::string& program = commands.front().path;
  std::string script = "#compdef " + program + "\n\n";
  for (const PlacedCommand& placed : commands) script += zsh_function(placed) + '\n';
  return script + function_name(program) + " \"$@\"\n";
}

std::string fish_completion(const CommandList& commands) {
  const std::string& program = commands.front().path;
  std::string script = fmt::format(R"(function __{0}_is_at
    set -l path {0}
    for word in (commandline -opc)[2..]
        contains -- "$path $word" {1}; and set path "$path $word"
    end
    test "$path" = "$argv"
end

)",
                                   program, join(quoted_paths(commands), " "));
  for (const auto& [path, command] : commands) {
    const std::string start = fmt::format("complete -c {0} -n '__{0}_is_at {1}'", program, path);
    script += start + fish_candidates(operand_candidates(command)) + '\n';
    for (const Command& subcommand : command.subcommands) {
      if (subcommand.is_hidden) continue;
      script += fmt::format("{} -a {} -d {}\n", start, subcommand.name,
                            fish_quoted(without_backquotes(subcommand.summary)));
    }
    for (const Option& option : options_with_help(command))
      script += start + fish_option(option) + '\n';
  }
  return script;
}

}  // namespace jird::cli
