// Reads the records of an interface, each when it is first needed. Every count, position, tag and
// shape is checked, and one that is wrong throws `Damaged`.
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

  // Counts a level of recursion, for as long as it lives.
  class Level {
   public:
    explicit Level(Decoder& decoder);
    ~Level() { --depth_; }
    Level(const Level&) = delete;
    Level& operator=(const Level&) = delete;

   private:
    uint32_t& depth_;
  };

  struct Run {
    uint32_t first;
    uint32_t count;
  };
  // A run of records in `Table::Entries`, and the hashes and positions of their names, sorted.
  struct Entries : Run {
    uint32_t indexed_count;
    ByteReader index;
  };

  // tables.cpp
  [[nodiscard]] size_t count(Table table) const {
    return tables_[static_cast<size_t>(table)].count;
  }
  [[nodiscard]] ByteReader record(Table table, size_t index) const;
  // The same, for a record that is read once, and cannot be a part of itself.
  ByteReader start_record(Table table, uint32_t index);
  Run run(Table table, ByteReader& in) const;
  // Of one of the owner's `things`.
  template <typename Things>
  std::optional<Position> position(ByteReader& in, Things Interface::* things) {
    const std::optional<Position> found = any_position(in);
    in.require(!found || found->index < (found->owner->*things).size());
    return found;
  }
  std::optional<Position> any_position(ByteReader& in);
  static int phase(ByteReader& in);
  template <typename Thing>
  void enter(std::vector<Thing*>& things, uint32_t index, Thing* thing) {
    things[index] = thing;
    catalog_.positions.emplace(thing, Position{&interface_, index});
  }
  Span span(ByteReader& in);

  // modules.cpp
  Module* optional_module(ByteReader& in);
  Module& module(ByteReader& in);
  void read_module(uint32_t index, Module& home);
  // names.cpp
  Entries entries(ByteReader& in) const;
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
  std::optional<ByteReader> allocate_constant(uint32_t index);
  Value compound_number(jird_kind kind, ByteReader& in);
  // code.cpp
  using Locals = std::vector<ast::Variable*>;
  ast::Binding step(uint32_t index, bool with_value);
  // Without `locals` it is a top-level one. Only the first may give null.
  ast::Variable* optional_variable(ByteReader& in, Locals* locals = nullptr);
  ast::Variable* variable(ByteReader& in, Locals* locals = nullptr);
  void read_variable(ByteReader& in, ast::Variable& variable);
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
    ByteReader items;
  };

  Catalog& catalog_;
  Expander& x_;
  Interface& interface_;
  std::array<Offsets, kTableCount> tables_{};
  ByteReader assigned_imports_;
  ByteReader records_;
  uint32_t depth_ = 0;
  // How many variables had been begun when each record was last started.
  std::unordered_map<uint64_t, size_t> started_;
  std::vector<ast::Variable*> variables_;
  size_t begun_variables_ = 0;
  std::vector<const Name*> names_;
  std::unordered_map<uint32_t, TypeId> types_;
  // The entries whose names have one hash, by the first of them.
  std::unordered_map<uint32_t, std::unordered_map<const Name*, uint32_t>> runs_;
  std::vector<std::unique_ptr<SavedParts>> phases_;
};

}  // namespace jird::interface
