// A top level whose forms run one at a time: that of a script, the REPL, `eval` and `load`.
#pragma once

#include <deque>
#include <filesystem>
#include <optional>
#include <string>
#include <vector>

#include "frontend/module.h"
#include "runtime/io/dialect.h"

namespace jird {

class Expander;

// A method that gives nothing has left diagnostics pending. The top level stays usable.
class TopLevel {
 public:
  using Forms = std::vector<Syntax*>;

  // It starts with the names of `parent`, or else with those of its dialect's prelude.
  TopLevel(Expander& x, Dialect dialect, Module* parent = nullptr);

  // From now on the prelude is all of R7RS.
  void use_r7rs();
  [[nodiscard]] Dialect dialect() const;

  // Reads a script, obeys its header, and lets imports start from its place.
  std::optional<Forms> read_file(const std::filesystem::path& path);
  std::optional<Forms> read_text(std::string name, std::string text);
  // Gives a procedure of no arguments that runs the form. Call it before the next of these.
  std::optional<Value> compile(Syntax* form);

  // Whether a form has defined or imported this name.
  bool defines(std::string_view name);
  // For a name that turned out not to be defined: a guess such as "did you mean `x`?", or nothing.
  std::string advice(std::string_view name);
  // All that are bound, sorted.
  std::vector<std::string> names();

  // It has no prelude until this has succeeded, which the other methods see to.
  bool load_prelude();
  Module& module() { return *module_; }
  // Goes on with the names of another module, or with its own again if that is null.
  void enter(Module* other);
  // Of the module that it has entered, or empty.
  [[nodiscard]] std::string module_name() const;

 private:
  Expander& x_;
  Module* own_;
  Module* module_;
};

// Those of one compilation. Scheme knows each by its position.
struct TopLevels {
  std::deque<TopLevel> all;
  // By dialect, where `eval` works unless it is told otherwise. A session is both.
  std::optional<size_t> gerbil;
  std::optional<size_t> r7rs;
  TopLevel* session = nullptr;
};

TopLevel& default_top_level(Expander& x, Dialect dialect);

// Compiles a form of an open module, as `TopLevel::compile` does.
std::optional<Value> compile_open_form(Expander& x, Module& module, Syntax* form);

}  // namespace jird
