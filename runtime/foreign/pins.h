// Keeps what C was given as a `scheme-object` in one place while Scheme runs.
#pragma once

#include <algorithm>
#include <cstring>
#include <span>
#include <vector>

#include "runtime/heap/heap.h"

namespace jird {

// The collector has no way to pin a small object, so C gets a copy outside the heap. That of a
// numeric vector is made equal to it whenever control passes between C and Scheme; that of a
// procedure or a record is only there to be handed back. The originals are the elements of a
// vector, which each method takes, since it moves.
class Pins {
 public:
  // What C gets for the element at `index`.
  Value pin(const Vm* vm, Value originals, size_t index) {
    const Value object = jird_vector_items(originals)[index];
    if (!holds_numbers(object) && !jird_is_procedure(object) && !jird_is_record(object)) {
      return object;
    }
    const int tag = static_cast<int>(object & 7);
    const Value* words = JIRD_WORDS(object, tag);
    const size_t size = object_words(*words);
    if (size >= OldSpace::kLargeWords && !jird_is_young(vm, object)) return object;
    for (const Pin& pin : pins_) {
      if (pin.original(originals) == object) return pin.copy();
    }
    return pins_.emplace_back(Pin{index, tag, {words, words + size}}).copy();
  }

  // What Scheme gets for a value from C.
  [[nodiscard]] Value unpin(Value originals, Value value) const {
    const auto pin = std::ranges::find(pins_, value, &Pin::copy);
    return pin == pins_.end() ? value : pin->original(originals);
  }

  void copy_to_scheme(Value originals) const {
    for (const Pin& pin : pins_) transfer(pin.copy(), pin.original(originals));
  }
  void copy_to_c(Value originals) const {
    for (const Pin& pin : pins_) transfer(pin.original(originals), pin.copy());
  }

 private:
  struct Pin {
    size_t index;
    int tag;
    std::vector<Value> words;

    [[nodiscard]] Value copy() const { return tagged(words.data(), tag); }
    [[nodiscard]] Value original(Value originals) const {
      return jird_vector_items(originals)[index];
    }
  };

  static bool holds_numbers(Value v) {
    return jird_is_object(v) &&
           (jird_kind_of(v) == JIRD_BYTEVECTOR || jird_kind_of(v) >= JIRD_S8VECTOR);
  }

  // Scheme may have shortened the original.
  static void transfer(Value from, Value to) {
    if (!holds_numbers(from)) return;
    std::memcpy(jird_bytes(to), jird_bytes(from),
                std::min(jird_length_of(from), jird_length_of(to)));
  }

  std::vector<Pin> pins_;
};

}  // namespace jird
