// Writes the records of an interface. Each method stands beside the one of `Decoder` that reads
// what it writes.
#pragma once

#include <array>
#include <deque>
#include <functional>
#include <optional>
#include <stdexcept>
#include <string>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/interface/interface.h"

namespace jird::interface {

// The module holds something that no file can, such as a procedure that a macro put in its result.
struct Unsaveable : std::runtime_error {
  using std::runtime_error::runtime_error;
};

class Encoder {
 public:
  // What the module imports has been loaded or encoded.
  Encoder(Catalog& catalog, Interface& interface);

  // Gives what follows the manifest, and enters the interface's things in the catalog. Others that
  // the records mention join its dependencies.
  std::string encode();

 private:
  // tables.cpp
  uint32_t add_record(Table table, std::function<void()> write);
  [[nodiscard]] uint32_t count(Table table) const;
  void position(std::optional<Position> position);
  template <typename Thing>
  Position place(Thing* thing, Table table, std::vector<Thing*>& things,
                 void (Encoder::*write)(Thing&));
  void phase(int phase);
  void span(Span span);

  // modules.cpp
  void module(Module* module);
  void modules(const std::vector<Module*>& modules);
  void module_record(Module& home);
  void phase_record(Module& module);
  void bindings(Module& module);
  // names.cpp
  void entries(const std::vector<std::pair<Export, Binding>>& entries);
  void meaning(const Meaning& meaning);
  void macro_record(const Macro& macro);
  // syntax.cpp
  void context(Context context);
  void mark(const Mark* mark);
  void mark_record(const Mark& mark);
  uint32_t name(const Name* name);
  void syntax(Syntax* root);
  // constants.cpp
  void constant(Value value);
  void constant_record(Value object);
  // code.cpp
  void step_record(const ast::Binding& step);
  void variable(const ast::Variable* variable);
  void variable_record(const ast::Variable& variable);
  void node(const ast::Node& node);
  void nodes(const std::vector<ast::Node*>& nodes);
  // facts.cpp
  void type(TypeId type);
  void type_part(TypeId type);
  void type_record(TypeId type);
  void optional_type(std::optional<TypeId> type);
  void static_type(StaticType type);
  void signature(const ast::Signature& signature);
  void facts_record(const ast::Facts& facts);

  struct Unwritten {
    Table table;
    uint32_t index;
    std::function<void()> write;
  };

  Catalog& catalog_;
  Expander& x_;
  Interface& interface_;
  ByteWriter out_;
  std::array<std::vector<uint32_t>, kTableCount> offsets_;
  std::deque<Unwritten> unwritten_;
  std::unordered_map<const void*, uint32_t> indexes_;  // of what this interface holds
  std::unordered_map<Datum, uint32_t> constant_indexes_;
  std::unordered_map<const Name*, uint32_t> name_indexes_;
  std::unordered_map<TypeId, uint32_t> type_indexes_;
  std::unordered_map<const ast::Variable*, uint32_t> locals_;  // of one step
  std::vector<const ast::Variable*> assigned_imports_;
  size_t syntax_count_ = 0;
};

template <typename Thing>
Position Encoder::place(Thing* thing, Table table, std::vector<Thing*>& things,
                        void (Encoder::*write)(Thing&)) {
  if (const auto found = catalog_.positions.find(thing); found != catalog_.positions.end()) {
    return found->second;
  }
  const auto [entry, is_new] = indexes_.try_emplace(thing);
  if (is_new) {
    things.push_back(thing);
    entry->second = add_record(table, [this, write, thing] { (this->*write)(*thing); });
  }
  return {&interface_, entry->second};
}

}  // namespace jird::interface
