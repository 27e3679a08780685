#include "runtime/symbols.h"

#include <bit>
#include <cstring>
#include <utility>

#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {
namespace {

constexpr size_t kSymbolWords = 3;

size_t hash_of(Value symbol) { return jird_fixnum_value(jird_fields(symbol)[1]); }

bool has_name(Value symbol, std::string_view name) {
  const auto plain = ascii_text(symbol_name(symbol));
  return plain ? *plain == name : string_to_utf8(symbol_name(symbol)) == name;
}

}  // namespace

int64_t hash_text(std::string_view text) {
  uint64_t hash = 0xCBF29CE484222325;
  for (const char c : text) hash = (hash ^ static_cast<uint8_t>(c)) * 0x100000001B3;
  return static_cast<int64_t>(hash ^ hash >> 32) & JIRD_FIXNUM_MAX;
}

void SymbolTable::insert(Value symbol) {
  const size_t mask = slots_.size() - 1;
  size_t slot = hash_of(symbol) & mask;
  while (slots_[slot] != 0) slot = (slot + 1) & mask;
  slots_[slot] = symbol;
  ++count_;
}

void SymbolTable::rebuild(size_t count) {
  const auto symbols = std::exchange(slots_, std::vector<Value>(std::bit_ceil(3 * count + 64)));
  count_ = 0;
  for (const Value symbol : symbols) {
    if (jird_is_object(symbol)) insert(symbol);
  }
}

// Returns 0 if it is missing, and then there is room to insert it.
Value SymbolTable::find(Vm* vm, std::string_view name, size_t hash, jird_kind kind) {
  const State& state = state_of(vm);
  if (slots_.empty()) {
    std::span<const Value> statics;
    if (state.program != nullptr) statics = {state.program->symbols, state.program->symbol_count};
    rebuild(statics.size());
    for (const Value symbol : statics) insert(symbol);
  }

  const size_t mask = slots_.size() - 1;
  for (size_t slot = hash & mask; slots_[slot] != 0; slot = (slot + 1) & mask) {
    const Value symbol = slots_[slot];
    if (hash_of(symbol) == hash && jird_kind_of(symbol) == kind && has_name(symbol, name)) {
      return symbol;
    }
  }
  if (2 * count_ >= slots_.size()) rebuild(count_);
  return 0;
}

Value SymbolTable::intern(Vm* vm, std::string_view name, jird_kind kind) {
  const int64_t hash = hash_text(name);
  if (const Value found = find(vm, name, hash, kind)) return found;
  const Value string = make_string(vm, name);
  Value* words = state_of(vm).heap.old.allocate_small(kSymbolWords);
  words[0] = JIRD_HEADER(kind, kSymbolWords - 1);
  words[1] = string;
  words[2] = jird_fixnum(hash);
  insert(tagged(words, JIRD_TAG_OBJECT));
  return tagged(words, JIRD_TAG_OBJECT);
}

Value SymbolTable::existing(Vm* vm, std::string_view name, jird_kind kind) {
  const Value found = find(vm, name, hash_text(name), kind);
  return found != 0 ? found : JIRD_FALSE;
}

Value SymbolTable::adopt(Vm* vm, Value symbol) {
  const std::string name = string_to_utf8(symbol_name(symbol));
  if (const Value found = find(vm, name, hash_of(symbol), jird_kind_of(symbol))) return found;
  insert(symbol);
  return symbol;
}

Value SymbolTable::make_uninterned(Vm* vm, std::string_view name, jird_kind kind) {
  return make_object(vm, kind, {make_string(vm, name), jird_fixnum(~uninterned_count_++)});
}

void SymbolTable::sweep(Vm* vm, Value (*survivor)(Vm*, Value)) {
  size_t survivors = 0;
  for (Value& symbol : slots_) {
    if (symbol == 0) continue;
    symbol = survivor(vm, symbol);
    survivors += symbol != JIRD_FALSE ? 1 : 0;
  }
  if (survivors != count_) rebuild(survivors);
}

Value intern(Vm* vm, std::string_view name) {
  return state_of(vm).symbols.intern(vm, name, JIRD_SYMBOL);
}
Value intern_keyword(Vm* vm, std::string_view name) {
  return state_of(vm).symbols.intern(vm, name, JIRD_KEYWORD);
}
Value make_uninterned(Vm* vm, std::string_view name) {
  return state_of(vm).symbols.make_uninterned(vm, name, JIRD_SYMBOL);
}
Value intern_string(Vm* vm, Value string) {
  const auto plain = ascii_text(string);
  return plain ? intern(vm, *plain) : intern(vm, string_to_utf8(string));
}

}  // namespace jird
