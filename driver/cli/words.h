// What the parser and the writers of help all ask of a description.
#pragma once

#include <algorithm>
#include <string>
#include <string_view>
#include <variant>

#include "driver/cli/description.h"
#include "frontend/edit_distance.h"

namespace jird::cli {

inline std::string join(const Words& words, std::string_view separator) {
  std::string text;
  for (const std::string& word : words) {
    if (&word != words.data()) text += separator;
    text += word;
  }
  return text;
}

inline const Option* find_option(const Command& command, const std::string& name) {
  const auto found = std::ranges::find_if(command.options, [&](const Option& option) {
    return std::ranges::count(option.names, name);
  });
  return found != command.options.end() ? &*found : nullptr;
}

inline std::vector<Option> options_with_help(const Command& command) {
  std::vector<Option> options = command.options;
  options.push_back(
      {.names = find_option(command, "-h") != nullptr ? Words{"--help"} : Words{"-h", "--help"},
       .summary = "Print the help and exit"});
  return options;
}

inline Words subcommand_names(const Command& command) {
  Words names;
  for (const Command& subcommand : command.subcommands) {
    if (!subcommand.is_hidden) names.push_back(subcommand.name);
  }
  return names;
}

inline size_t value_count(const Option& option) {
  return option.value.empty() ? 0 : 1 + std::ranges::count(option.value, ' ');
}

inline bool is_repeated(const Operand& operand) {
  return std::holds_alternative<Words*>(operand.into);
}

inline void deliver(const Destination& into, const std::string& value) {
  if (const auto* flag = std::get_if<bool*>(&into)) **flag = true;
  if (const auto* text = std::get_if<std::string*>(&into)) **text = value;
  if (const auto* words = std::get_if<Words*>(&into)) (*words)->push_back(value);
  if (const auto* take = std::get_if<std::function<void(const std::string&)>>(&into))
    (*take)(value);
}

// "; did you mean `name`?", or nothing if no name is near.
inline std::string suggestion(const std::string& word, const Words& names) {
  const auto distance = [&](const std::string& name) {
    return word.size() > 2 && name.starts_with(word) ? 1 : edit_distance(word, name);
  };
  const auto nearest = std::ranges::min_element(names, {}, distance);
  if (nearest == names.end() || distance(*nearest) > word.size() / 3) return "";
  return "; did you mean `" + *nearest + "`?";
}

}  // namespace jird::cli
