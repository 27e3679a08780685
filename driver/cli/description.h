// A command, as data. Its parser, its help, its man page and its completions are made from this.
#pragma once

#include <functional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

namespace jird::cli {

using Words = std::vector<std::string>;

// Where what was given goes: a flag is set, a string takes the last value, Words take them all,
// and a function is called with each, or once with "" for a flag.
using Destination = std::variant<std::monostate, bool*, std::string*, Words*,
                                 std::function<void(const std::string&)>>;

// In every text, `backquotes` mark what is typed, and lines are filled when they are printed.
// A value whose name has DIR in it is completed as a folder, and FILE, OUT or ARG as a file.
struct Option {
  Words names;        // {"-e", "--eval"}; a long name may have one dash, as Gerbil's do
  std::string value;  // "DIR", or "A B" for two, or empty for a flag
  std::string summary;
  Destination into;
  Words choices;                // the only values allowed
  bool allows_others = false;   // if so, `choices` are only for completion
  bool needs_a_folder = false;  // the value must be a folder that exists
};

// Only the last operand may go into Words.
struct Operand {
  std::string name;
  std::string summary;
  Destination into;
  bool is_optional = false;
  Words choices;
};

struct Example {
  std::string line;
  std::string summary;
};

struct Variable {
  std::string name;
  std::string summary;
};

enum class Parsing {
  // Options stand anywhere.
  Mixed,
  // Options come first: from the first operand on, every word is an operand.
  OptionsFirst,
  // The command reads its words itself, from its last operand. Only these are taken out first: a
  // leading --help, a subcommand that has a `run`, and leading options that have an `into`.
  Own,
};

struct Command {
  std::string name;
  std::string summary;  // one short line, with no full stop
  std::string details;  // sentences; a line break starts a paragraph
  Words usages;         // what follows the name; by default made from the operands
  std::vector<Operand> operands;
  std::vector<Option> options;
  std::vector<Command> subcommands;
  std::vector<Example> examples;
  std::vector<Variable> variables;
  Parsing parsing = Parsing::Mixed;
  bool is_program = false;  // bin/ has a link to jird of this name
  bool is_hidden = false;
  // Returns the exit status. It keeps alive what the destinations point to.
  std::function<int()> run;
};

// For lists of options or variables that several commands share.
template <typename Item, typename... More>
std::vector<Item> joined(std::vector<Item> items, const More&... more) {
  (items.insert(items.end(), more.begin(), more.end()), ...);
  return items;
}

// A mistake on the command line. Where to find the command's help is added to the message.
struct UsageError {
  std::string message;
};

}  // namespace jird::cli
