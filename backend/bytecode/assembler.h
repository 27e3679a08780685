// Gathers the words, cells and constants of a unit.
#pragma once

#include <memory>
#include <unordered_map>
#include <vector>

#include "middle/ids.h"
#include "runtime/bytecode/store.h"

namespace jird::bytecode {

using Cell = Value*;
using Label = ir::Id<struct LabelTag>;

// It holds raw values, so nothing may collect until it has finished.
class Assembler {
 public:
  explicit Assembler(Vm* vm);

  Label new_label() { return positions_.add(0); }
  void bind(Label label) { positions_[label] = unit_->words.size(); }

  // Appends numbers, pointers, the addresses of labels, and vectors of those.
  template <typename... Words>
  void emit(const Words&... words) {
    (put(words), ...);
  }

  Cell new_cell() { return &unit_->cells.emplace_back(); }
  Cell constant(Value value);
  // For a word that the collector must not see.
  Cell raw(Word word);
  Cell address_of(Label label);
  [[nodiscard]] Cell handle() const { return handle_; }
  // A constant object, whose words come from cells that are constant too.
  Cell constant_object(std::vector<Cell> words, int tag);

  // Hands the unit to the machine's store. Constant cells can be read afterwards.
  void finish();

 private:
  void put(Word word) { unit_->words.push_back(word); }
  template <typename T>
  void put(T* pointer) {
    put(reinterpret_cast<Word>(pointer));
  }
  void put(Label label);
  template <typename T>
  void put(const std::vector<T>& items) {
    for (const T& item : items) put(item);
  }

  Vm* vm_;
  std::unique_ptr<Unit> unit_ = std::make_unique<Unit>();
  ir::Table<Label, size_t> positions_;
  std::vector<size_t> label_uses_;  // words that hold a label's index for now
  std::vector<Cell> label_cells_;   // and such cells
  std::unordered_map<Value, Cell> constants_;
  std::unordered_map<Word, Cell> raw_words_;
  std::vector<std::pair<Value*, std::vector<Cell>>> objects_;
  Cell handle_;
};

}  // namespace jird::bytecode
