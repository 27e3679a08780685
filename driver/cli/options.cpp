#include "driver/cli/options.h"

#include <CLI/CLI.hpp>
#include <algorithm>
#include <string>

#include "driver/cli/words.h"

namespace jird::cli {
namespace {

void add_option(CLI::App& app, const Option& option) {
  Words names;
  for (const std::string& name : option.names) {
    const std::string parsed = name_for_parser(name);
    if (std::ranges::count(names, parsed) == 0) names.push_back(parsed);
  }
  if (option.value.empty()) {
    app.add_flag(join(names, ","))->disable_flag_override();
    return;
  }
  CLI::Option* added = app.add_option(join(names, ","))
                           ->type_size(static_cast<int>(value_count(option)))
                           ->type_name(option.value)
                           ->allow_extra_args(false)
                           ->multi_option_policy(CLI::MultiOptionPolicy::TakeAll);
  if (!option.choices.empty() && !option.allows_others) added->check(CLI::IsMember(option.choices));
  if (option.needs_a_folder) added->check(CLI::ExistingDirectory);
}

[[noreturn]] void refuse_option(const Command& command, const std::string& word) {
  Words names;
  for (const Option& option : options_with_help(command)) names = joined(names, option.names);
  const std::string name = word.substr(0, word.find('='));
  throw UsageError{"there is no option " + name + suggestion(name, names)};
}

}  // namespace

std::string name_for_parser(const std::string& name) {
  return name.size() > 2 && name[1] != '-' ? "-" + name : name;
}

void take_options(const Command& command, const Words& words) {
  CLI::App app;
  app.set_help_flag();
  app.allow_extras();
  for (const Option& option : command.options) add_option(app, option);
  try {
    app.parse(Words(words.rbegin(), words.rend()));
  } catch (const CLI::ParseError& error) {
    throw UsageError{error.what()};
  }
  if (const Words unknown = app.remaining(); !unknown.empty()) {
    refuse_option(command, unknown.front());
  }
  for (const Option& option : command.options) {
    for (const std::string& value : app[name_for_parser(option.names.front())]->results()) {
      deliver(option.into, option.value.empty() ? "" : value);
    }
  }
}

}  // namespace jird::cli
