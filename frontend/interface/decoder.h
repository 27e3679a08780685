// Reads the records of an interface, each when it is first needed.
#pragma once

#include <array>
#include <memory>
#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "frontend/expand/expander.h"
#include "frontend/interface/interface.h"

namespace jird::interface {

class Decoder {
 public:
  Decoder(Catalog& catalog, Interface& interface);
  ~Decoder();

  // Fills in the interface's module, which is empty so far.
  void restore_module();

 private:
  class Phase;

  // A run of records in `Table::Entries`, and the hashes and positions of their names, sorted.
  struct Entries {
    uint32_t first;
    uint32_t count;
    uint32_t indexed_count;
    const char* index;
  };

  // tables.cpp
  [[nodiscard]] size_t count(Table table) const {
    return tables_[static_cast<size_t>(table)].count;
  }
  [[nodiscard]] ByteReader record(Table table, size_t index) const;
  std::optional<Position> position(ByteReader& in);
  template <typename Thing>
  void enter(std::vector<Thing*>& things, uint32_t index, Thing* thing) {
    things[index] = thing;
    catalog_.positions.emplace(thing, Position{&interface_, index});
  }
  Span span(ByteReader& in);

  // modules.cpp
  Module* module(ByteReader& in);
  void read_module(uint32_t index, Module& home);
  // names.cpp
  static Entries entries(ByteReader& in);
  std::optional<Binding> find_entry(const Entries& entries, const Name* name);
  std::pair<Export, Binding> entry(uint32_t index);
  Meaning meaning(ByteReader& in);
  void read_macro(uint32_t index);
  // syntax.cpp
  Context context(ByteReader& in);
  const Mark* mark(ByteReader& in);
  void read_mark(uint32_t index);
  const Name* name(uint32_t index);
  Syntax* syntax(ByteReader& in);
  // constants.cpp
  Value constant(ByteReader& in);
  void read_constant(uint32_t index);
  ByteReader allocate_constant(uint32_t index);
  // code.cpp
  using Locals = std::vector<ast::Variable*>;
  ast::Binding step(uint32_t index, bool with_value);
  ast::Variable* variable(ByteReader& in, Locals& locals);
  ast::Variable* variable_record(ByteReader& in);
  ast::Node* node(ByteReader& in, Locals& locals);
  std::vector<ast::Node*> nodes(ByteReader& in, Locals& locals);
  // facts.cpp
  TypeId type(ByteReader& in);
  std::optional<TypeId> optional_type(ByteReader& in);
  StaticType static_type(ByteReader& in);
  ast::Signature signature(ByteReader& in);
  ast::Facts facts(uint32_t index);

  struct Offsets {
    size_t count;
    const char* items;
  };

  Catalog& catalog_;
  Expander& x_;
  Interface& interface_;
  std::array<Offsets, kTableCount> tables_{};
  ByteReader assigned_imports_{};
  const char* records_;
  std::vector<const Name*> names_;
  std::unordered_map<uint32_t, TypeId> types_;
  // The entries whose names have one hash, by the first of them.
  std::unordered_map<uint32_t, std::unordered_map<const Name*, uint32_t>> runs_;
  std::vector<std::unique_ptr<SavedParts>> phases_;
};

}  // namespace jird::interface
