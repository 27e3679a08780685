// Expands expressions, and holds what all forms share. The rest of this folder:
//
//   environment   what names mean              body          definitions, in bodies and modules
//   builder       making nodes                 syntax_rules  macros of patterns and templates
//   core_form     the tables of forms/*.cpp    suggestions   help for an unbound name
#pragma once

#include <memory>
#include <typeindex>
#include <unordered_map>
#include <unordered_set>

#include "frontend/diagnostics.h"
#include "frontend/expand/builder.h"
#include "frontend/expand/core_form.h"
#include "frontend/expand/environment.h"
#include "frontend/expand/macro.h"
#include "frontend/runner.h"

namespace jird {

class Libraries;

// Thrown after an error is reported. The nearest expression or body goes on with its next form.
struct FormRejected {};
// Thrown after an error from which nothing can go on.
struct ExpansionAbandoned {};

constexpr SourceError<> kElseNotLast{"else-not-last", "the `else` clause must be the last"};

// The price of each kind of work, roughly by its time and memory.
enum class Work : uint16_t {
  Match = 1,
  Syntax = 8,
  Expression = 32,
  MacroUse = 64,
  TransformerCall = 256,
  Rejection = 512,
  Compilation = 32768
};

// What is left for the expansion of a top-level form.
struct Budget {
  // About a second, and half a gigabyte. A large source gets more, for its own forms.
  static constexpr size_t kBase = 80'000'000;

  size_t left = 0;
  const Syntax* form = nullptr;
  const Mark* latest_mark = nullptr;
};

class Expander {
 public:
  Expander(SourceMap& sources, Datums& datums, Diagnostics& diagnostics, Libraries& libraries,
           Runner& runner);

  SourceMap& sources;
  Datums& datums;
  Diagnostics& diagnostics;
  Libraries& libraries;
  Runner& runner;
  SyntaxStore store{datums};
  Environment environment;
  ast::Store nodes;

  // What other folders add to the meaning of names. Each may be null.
  struct Hooks {
    // A last chance for a name without a binding. Gives `Unbound` if it has no answer either.
    Meaning (*resolve_unbound)(Expander&, Syntax* id) = nullptr;
    // For a name such as `point.x`, where `point` has a known class.
    bool (*is_dotted)(Expander&, Syntax* id) = nullptr;
    ast::Node* (*expand_dotted)(Expander&, Syntax* id) = nullptr;
  } hooks;

  // What a family of forms remembers during a compilation. It is made on first use. One that
  // never keeps syntax, nodes or datums other than symbols says so with a member `kKeepsNoParts`.
  template <typename State>
  State& state() {
    if constexpr (!requires { State::kKeepsNoParts; }) store.keep_scratch();
    std::shared_ptr<void>& state = states_[typeid(State)];
    if (!state) state = std::make_shared<State>();
    return *static_cast<State*>(state.get());
  }

  // Expressions. An error in one is reported, and leaves a placeholder.
  ast::Node* expand(Syntax* syntax);
  Nodes expand_each(SyntaxList forms);
  ast::Node* expand_sequence(SyntaxList forms, const Syntax* owner);
  ast::Node* quote(Syntax* datum);
  Value to_datum(Syntax* syntax);
  // What `%%ref` and `%%app` do unless they are bound anew.
  ast::Node* expand_reference(Syntax* id);
  ast::Node* expand_call(Syntax* syntax);
  Builder at(const Syntax* syntax) { return {nodes, datums, syntax->span()}; }

  // Expands macro uses until the form is none, and returns the core form that it uses, if any.
  const CoreForm* expand_macros(Syntax*& syntax);
  // One step. `expand_as` gives null unless `keyword` names a macro with that role.
  Syntax* apply_macro(const Macro& macro, Syntax* use);
  Syntax* expand_as(MacroRole role, Syntax* keyword, Syntax* use);
  const Macro* keep(std::unique_ptr<Macro> macro);

  // Names.
  [[nodiscard]] std::string spelling(const Syntax* id) const { return store.spelling(id->name()); }
  // The keyword of a macro's use, for a message.
  [[nodiscard]] std::string keyword_of(Syntax* use) const;
  Binding look_up(const Syntax* id);
  // Rejects a name that is unbound or broken.
  Binding resolve(Syntax* id);
  // An identifier that means what `name` does inside one of jird's own modules, such as
  // "gerbil/core/mop", and takes the place of `where`. The current module comes to import that one.
  Syntax* library_name(std::string_view module_id, std::string_view name, Syntax* where);
  bool is_keyword(const Syntax* syntax, const CoreForm& keyword);
  ast::Variable* new_variable(Syntax* id);
  // In the innermost scope, where the name must be new.
  void bind(Syntax* id, Meaning meaning);
  ast::Variable* bind_variable(Syntax* id);

  // Shapes. Each rejects what does not fit; `expected` describes what would.
  Form parse(Syntax* syntax, const CoreForm& core);
  std::vector<Syntax*> parse_list(Syntax* syntax, std::string_view expected, size_t min = 0,
                                  size_t max = kMany);
  Syntax* parse_identifier(Syntax* syntax);
  std::string parse_string(Syntax* syntax, std::string_view expected);
  [[noreturn]] void reject_shape(Syntax* syntax, std::string_view expected);

  // Errors, with the macro uses that led to `where` as notes.
  template <typename... Args>
  Diagnostic& report(const SourceError<Args...>& kind, const Syntax* where,
                     const std::type_identity_t<Args>&... args) {
    return trace(diagnostics.report(kind, where->span(), args...), where);
  }
  template <typename... Args>
  [[noreturn]] void reject(const SourceError<Args...>& kind, const Syntax* where,
                           const std::type_identity_t<Args>&... args) {
    report(kind, where, args...);
    throw FormRejected{};
  }
  // Runs `action`, and returns whether it got through without a rejection.
  template <typename Action>
  static bool attempt(Action action) {
    try {
      action();
      return true;
    } catch (const FormRejected&) {
      return false;
    }
  }

  // Limits. Each top-level form gets a budget, so that an endless expansion stops.
  void renew_budget(const Syntax* form);
  void spend(Work work, size_t count = 1);

  // Sets the budget aside, while other top-level forms are expanded in the middle of this one.
  class SavedBudget {
   public:
    explicit SavedBudget(Expander& x) : x_(x), saved_(x.budget_) {}
    ~SavedBudget() { x_.budget_ = saved_; }
    SavedBudget(const SavedBudget&) = delete;
    SavedBudget& operator=(const SavedBudget&) = delete;

   private:
    Expander& x_;
    Budget saved_;
  };

  // Counts levels towards `ast::kMaxDepth`, and takes them back when it ends.
  class Nesting {
   public:
    Nesting(Expander& x, const Syntax* where) : x_(x), outer_(x.depth_) { deepen(where); }
    ~Nesting() { x_.depth_ = outer_; }
    Nesting(const Nesting&) = delete;
    Nesting& operator=(const Nesting&) = delete;

    void deepen(const Syntax* where) {
      if (++x_.depth_ > ast::kMaxDepth) x_.abandon_too_deep(where);
    }

   private:
    Expander& x_;
    uint32_t outer_;
  };

 private:
  ast::Node* expand_or_reject(Syntax* syntax);
  Syntax* apply_implicit(const Name* keyword, Syntax* syntax);
  ast::Node* expand_core_form(Syntax* syntax, const CoreForm& core);
  bool is_dotted(Syntax* id) { return hooks.is_dotted != nullptr && hooks.is_dotted(*this, id); }
  Diagnostic& trace(Diagnostic& error, const Syntax* where);
  [[noreturn]] void abandon_too_deep(const Syntax* where);
  [[noreturn]] void abandon_endless();

  std::vector<std::unique_ptr<Macro>> macros_;
  std::unordered_map<std::type_index, std::shared_ptr<void>> states_;
  std::unordered_map<Datum, bool> may_be_syntax_;  // by unbound operator
  uint32_t depth_ = 0;
  Budget budget_;
  const Name* implicit_reference_ = store.name("%%ref");
  const Name* implicit_call_ = store.name("%%app");
};

// The macro use in the source from which `syntax` came, or itself if it stands in the source.
Syntax* first_use(Syntax* syntax);

}  // namespace jird
