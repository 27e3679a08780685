#include "backend/bytecode/assembler.h"

#include <algorithm>

namespace jird::bytecode {

Assembler::Assembler(Vm* vm) : vm_(vm) {
  unit_->handle = make_object(vm, JIRD_CELL, {JIRD_FALSE});
  handle_ = constant(unit_->handle);
}

Cell Assembler::raw(Word word) {
  Cell& cell = raw_words_[word];
  if (cell == nullptr) cell = &unit_->cells.emplace_back(word);
  return cell;
}

Cell Assembler::constant(Value value) {
  if (!jird_is_pointer(value)) return raw(value);
  Cell& cell = constants_[value];
  if (cell == nullptr) cell = unit_->mirrors.emplace_back(&unit_->cells.emplace_back(value));
  return cell;
}

Cell Assembler::address_of(Label label) {
  return label_cells_.emplace_back(&unit_->cells.emplace_back(label.index));
}

Cell Assembler::constant_object(std::vector<Cell> words, int tag) {
  Value* object = allocate(vm_, words.size());
  objects_.emplace_back(object, std::move(words));
  return constant(reinterpret_cast<Value>(object) + tag);
}

void Assembler::put(Label label) {
  label_uses_.push_back(unit_->words.size());
  put(label.index);
}

void Assembler::finish() {
  std::vector<Word>& words = unit_->words;
  words.shrink_to_fit();
  const auto resolve = [&](Word& word) {
    word = reinterpret_cast<Word>(words.data() + positions_[Label{static_cast<uint32_t>(word)}]);
  };
  for (const size_t position : label_uses_) resolve(words[position]);
  for (Cell cell : label_cells_) resolve(*cell);

  const auto contents = [](Cell cell) { return *cell; };
  for (const auto& [object, cells] : objects_) std::ranges::transform(cells, object, contents);
  const Value constants = allocate_vector(vm_, unit_->mirrors.size());
  std::ranges::transform(unit_->mirrors, jird_vector_items(constants), contents);
  jird_fields(unit_->handle)[0] = constants;
  Store::of(vm_).add(vm_, std::move(unit_));
}

}  // namespace jird::bytecode
