// A module, and what names can mean.
#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <string>
#include <unordered_map>
#include <utility>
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

// The parts of a module that are still in its interface file. `Module` keeps what these give.
class SavedParts {
 public:
  struct Counts {
    size_t variables;
    size_t steps;
    size_t syntax_constants;
  };
  using Bindings = std::vector<std::pair<const Name*, Binding>>;

  virtual ~SavedParts() = default;

  virtual std::optional<Binding> find(const Name* name) = 0;
  virtual Bindings bindings() = 0;
  virtual std::optional<Meaning> find_export(const Name* name) = 0;
  virtual std::vector<Export> exports() = 0;
  virtual std::vector<Module*> imports() = 0;
  virtual ast::Variable* variable(size_t index) = 0;
  virtual ast::Facts facts(size_t index) = 0;
  virtual ast::Binding step_head(size_t index) = 0;
  virtual ast::Node* step_value(size_t index) = 0;
  virtual Syntax* syntax_constant(size_t index) = 0;
};

// The top level of a file, a library, a nested module or an interactive session, at one phase. The
// code of its macros is a module of its own, one phase above.
struct Module {
  std::string id;               // as in "scheme/base" or "app/main"; empty for an R7RS program
  std::string name;             // as messages show it
  std::string name_space = {};  // what `prefix#name` and `extern` call it
  // Of a file's own module: a hash of its sources, and of those of all that it depends on.
  uint64_t stamp = 0;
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

  // Makes it on first use.
  Module& at_phase(int wanted);
  // The phase at which it was written, from which `at_phase` made the others.
  Module& home_phase();
  // Those that exist so far, lowest first.
  std::vector<Module*> phases();

  // Its own definitions and its imports. A result is valid until the next `bind`.
  [[nodiscard]] const Binding* find(const Name* wanted) const;
  void bind(const Name* bound, Binding binding);
  void unbind(const Name* bound);
  [[nodiscard]] const std::unordered_map<const Name*, Binding>& bindings() const;
  // In the order in which `bind` first saw them.
  [[nodiscard]] const std::vector<const Name*>& bound_names() const { return bound_names_; }

  [[nodiscard]] const Meaning* find_export(const Name* wanted) const;  // of phase 0
  [[nodiscard]] const std::vector<Export>& exports() const;
  void add_export(const Export& item);

  // They run before it.
  [[nodiscard]] const std::vector<Module*>& imported_modules() const;
  void add_import(Module& imported);

  [[nodiscard]] size_t variable_count() const { return variables_.size(); }
  [[nodiscard]] ast::Variable* variable(size_t index) const;
  [[nodiscard]] const std::vector<ast::Variable*>& defined_variables() const;
  void add_variable(ast::Variable& variable);
  // Those of the variable at this position. A reference stays good.
  ast::Facts& facts(uint32_t index);

  // Its top-level forms. `step_head` spares reading the value, which it may leave null.
  [[nodiscard]] size_t step_count() const { return steps_.size(); }
  [[nodiscard]] const ast::Binding& step_head(size_t index) const;
  const ast::Binding& step(size_t index);
  void add_step(const ast::Binding& step) { steps_.emplace_back(step); }

  // Syntax that its code quotes. The code holds only a position, so it can be compiled to C.
  [[nodiscard]] size_t syntax_constant_count() const { return syntax_constants_.size(); }
  size_t add_syntax_constant(Syntax* syntax);
  Syntax* syntax_constant(size_t index);

  // Makes an empty module read each part on first use, which may load other modules.
  void read_lazily(SavedParts& saved, SavedParts::Counts counts);

 private:
  Module* home_phase_ = nullptr;
  Module* below_ = nullptr;
  Module* above_ = nullptr;
  std::vector<std::unique_ptr<Module>> made_phases_;
  std::vector<const Name*> bound_names_;
  std::vector<Syntax*> syntax_constants_;
  size_t saved_variable_count_ = 0;

  // What is missing from these is still in `saved_`.
  SavedParts* saved_ = nullptr;
  mutable std::unordered_map<const Name*, Binding> bindings_;
  mutable std::vector<Export> exports_;
  mutable std::vector<Module*> imports_;
  mutable std::vector<ast::Variable*> variables_;
  mutable std::unordered_map<const Name*, Meaning> exported_;  // at phase 0
  mutable std::vector<std::optional<ast::Binding>> steps_;
  std::unordered_map<uint32_t, ast::Facts> facts_;
  mutable bool has_all_bindings_ = true;
  mutable bool has_all_exports_ = true;
  mutable bool has_all_imports_ = true;
};

// The variable is a top-level one.
inline ast::Facts& facts_of(const ast::Variable& variable) {
  return variable.module->facts(variable.index);
}

}  // namespace jird
