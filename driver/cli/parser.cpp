#include "driver/cli/parser.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstdio>
#include <cstdlib>
#include <stdexcept>

#include "backend/files.h"
#include "driver/cli/help.h"
#include "driver/cli/options.h"
#include "driver/cli/words.h"

namespace jird::cli {
namespace {

using WordSpan = std::span<const std::string>;

struct SortedWords {
  Words options;  // with their values
  Words operands;
  bool asks_for_help = false;
};

SortedWords sort_words(const Command& command, WordSpan words) {
  const bool has_own_parser = command.parsing == Parsing::Own;
  const bool stops_at_operand = command.parsing != Parsing::Mixed || !command.subcommands.empty();
  SortedWords sorted;
  while (!words.empty()) {
    const std::string& word = words.front();
    const bool is_operand = !word.starts_with('-') || word == "-";
    if (word == "--" && !has_own_parser) words = words.subspan(1);
    if (word == "--" || (is_operand && stops_at_operand)) break;
    const Option* option = find_option(command, word);
    if (option == nullptr && (word == "-h" || word == "--help") &&
        (!has_own_parser || sorted.operands.empty())) {
      sorted.asks_for_help = true;
      break;
    }
    // CLI11 would take the next word for the value of `--name=`.
    const std::string before_equals = word.ends_with('=') ? word.substr(0, word.size() - 1) : "";
    if (const Option* named = find_option(command, before_equals);
        named != nullptr && value_count(*named) == 1 && !has_own_parser) {
      sorted.options.insert(sorted.options.end(), {name_for_parser(before_equals), ""});
      words = words.subspan(1);
      continue;
    }
    const size_t length = option != nullptr ? 1 + value_count(*option) : 1;
    const bool is_parsed_here =
        has_own_parser ? option != nullptr && option->into.index() != 0 : !is_operand;
    if (is_parsed_here && length > words.size()) {
      throw UsageError{fmt::format("{} must be followed by {}", word, option->value)};
    }
    const WordSpan taken = words.first(std::min(length, words.size()));
    Words& kind = is_parsed_here ? sorted.options : sorted.operands;
    kind.push_back(is_parsed_here && option != nullptr ? name_for_parser(word) : word);
    kind.insert(kind.end(), taken.begin() + 1, taken.end());
    words = words.subspan(taken.size());
  }
  sorted.operands.insert(sorted.operands.end(), words.begin(), words.end());
  return sorted;
}

void take_operands(const Command& command, WordSpan words) {
  for (const Operand& operand : command.operands) {
    if (words.empty() && !operand.is_optional) throw UsageError{operand.name + " is required"};
    const size_t count = is_repeated(operand) ? words.size() : std::min<size_t>(words.size(), 1);
    for (const std::string& word : words.first(count)) {
      if (!operand.choices.empty() && std::ranges::count(operand.choices, word) == 0) {
        throw UsageError{fmt::format("{} must be one of {}, and not `{}`", operand.name,
                                     join(operand.choices, ", "), word)};
      }
      deliver(operand.into, word);
    }
    words = words.subspan(count);
  }
  if (!words.empty()) throw UsageError{fmt::format("`{}` was not expected", words.front())};
}

const Command* find_subcommand(const Command& command, WordSpan words) {
  if (words.empty()) return nullptr;
  const auto found = std::ranges::find(command.subcommands, words.front(), &Command::name);
  return found != command.subcommands.end() ? &*found : nullptr;
}

[[noreturn]] void refuse_subcommand(const Command& command, const std::string& word) {
  throw UsageError{fmt::format("there is no command named `{}`{}", word,
                               suggestion(word, subcommand_names(command)))};
}

int print_help(const Command& command, const std::string& path, WordSpan topic) {
  if (const Command* subcommand = find_subcommand(command, topic)) {
    return print_help(*subcommand, path + " " + subcommand->name, topic.subspan(1));
  }
  if (!topic.empty()) refuse_subcommand(command, topic.front());
  write_standard_output(help_text(command, path));
  return EXIT_SUCCESS;
}

// Whether the words are for the parser here, though the command's parent has its own.
bool is_handled_here(const Command& command, WordSpan words) {
  if (command.run || sort_words(command, words).asks_for_help) return true;
  const Command* subcommand = find_subcommand(command, words);
  return subcommand != nullptr && is_handled_here(*subcommand, words.subspan(1));
}

int obey(const Command& command, const std::string& path, WordSpan words) {
  const SortedWords sorted = sort_words(command, words);
  if (sorted.asks_for_help) return print_help(command, path, {});
  if (!sorted.options.empty()) take_options(command, sorted.options);
  const WordSpan operands = sorted.operands;
  if (const Command* subcommand = find_subcommand(command, operands)) {
    if (command.parsing != Parsing::Own || is_handled_here(*subcommand, operands.subspan(1))) {
      return execute(*subcommand, path + " " + subcommand->name, operands.subspan(1));
    }
  } else if (!command.subcommands.empty() && !operands.empty()) {
    if (operands.front() == "help") return print_help(command, path, operands.subspan(1));
    if (command.operands.empty()) refuse_subcommand(command, operands.front());
  }
  if (!command.run) {
    std::fputs(help_text(command, path).c_str(), stderr);
    return EXIT_FAILURE;
  }
  if (command.parsing != Parsing::Own) {
    take_operands(command, operands);
  } else {
    for (const std::string& word : operands) deliver(command.operands.back().into, word);
  }
  return command.run();
}

}  // namespace

int execute(const Command& command, const std::string& path, WordSpan words) {
  try {
    return obey(command, path, words);
  } catch (const UsageError& error) {
    throw std::runtime_error(fmt::format("{}\nSee `{} --help`.", error.message, path));
  }
}

}  // namespace jird::cli
