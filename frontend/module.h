// A module, and what names can mean.
#pragma once

#include <filesystem>
#include <memory>
#include <string>
#include <unordered_map>
#include <variant>
#include <vector>

#include "frontend/ast.h"
#include "frontend/syntax.h"

namespace jird {

class Macro;
struct CoreForm;

// For a name whose definition had an error. Its uses report nothing more.
struct Broken {
  bool operator==(const Broken&) const = default;
};
using Unbound = std::monostate;
using Meaning =
    std::variant<Unbound, Broken, ast::Variable*, PrimId, const CoreForm*, const Macro*, Module*>;

struct Binding {
  Meaning meaning;
  Span span;  // of the definition or the import
  bool is_imported = false;
};

struct Export {
  const Name* name;
  Meaning meaning;
  int phase = 0;  // relative to the importer's
};

// The top level of a file, a library, a nested module or an interactive session, at one phase. The
// code of its macros is a module of its own, one phase above.
struct Module {
  std::string id;    // as in "scheme/base" or "app/main"; empty for an R7RS program
  std::string name;  // as messages show it
  // One of jird's own. A definition there is computed only if something uses it.
  bool is_stdlib = false;
  bool is_gerbil = false;
  // It gains steps after earlier ones have run, so each variable counts as assigned.
  bool is_open = false;
  // An open module where a name may be used before it is defined, and be defined again.
  bool is_interactive = false;
  int phase = 0;
  std::filesystem::path path = {};
  // These two give what the module does not bind, in this order.
  Module* parent = nullptr;   // of a nested module: all of its names
  Module* prelude = nullptr;  // its exports, at every phase

  std::vector<Module*> imports = {};  // which run before it
  std::vector<ast::Variable*> variables = {};

  // Makes it on first use.
  Module& at_phase(int wanted);

  // Its own definitions and its imports. A result is valid until the next `bind`.
  [[nodiscard]] const Binding* find(const Name* wanted) const;
  void bind(const Name* bound, Binding binding);
  [[nodiscard]] const std::unordered_map<const Name*, Binding>& bindings() const;

  [[nodiscard]] const Meaning* find_export(const Name* wanted) const;  // of phase 0
  [[nodiscard]] const std::vector<Export>& exports() const;
  void add_export(const Export& item);

  void add_import(Module& imported);
  void add_variable(ast::Variable& variable);

  // Its top-level forms. `step_head` spares reading the value, which it may leave null.
  [[nodiscard]] size_t step_count() const { return steps_.size(); }
  [[nodiscard]] const ast::Binding& step_head(size_t index) const { return steps_[index]; }
  const ast::Binding& step(size_t index);
  void add_step(const ast::Binding& step) { steps_.push_back(step); }

  // Syntax that its code quotes. The code holds only a position, so it can be compiled to C.
  size_t add_syntax_constant(Syntax* syntax);
  Syntax* syntax_constant(size_t index);

 private:
  Module* below_ = nullptr;
  Module* above_ = nullptr;
  std::vector<std::unique_ptr<Module>> made_phases_;
  std::unordered_map<const Name*, Binding> bindings_;
  std::vector<Export> exports_;
  std::unordered_map<const Name*, size_t> export_positions_;
  std::vector<ast::Binding> steps_;
  std::vector<Syntax*> syntax_constants_;
};

}  // namespace jird
