// The compiler's hold on runtime values: literals, quoted data and names.
#pragma once

#include <cstdint>
#include <string>
#include <string_view>
#include <unordered_map>
#include <vector>

#include "runtime/runtime.h"

namespace jird {

// A place in the root table. Two datums are equal exactly when their values are `eq?`.
enum class Datum : uint32_t {};

// The root table of one compilation, and the machine whose heap holds its values.
class Datums {
 public:
  [[nodiscard]] Vm* vm() const { return machine_.vm(); }
  [[nodiscard]] Value operator[](Datum datum) const { return roots_[static_cast<uint32_t>(datum)]; }

  Datum hold(Value value);
  Datum symbol(std::string_view name) { return hold(intern(vm(), name)); }
  // The name of a symbol, in UTF-8.
  [[nodiscard]] std::string name(Datum symbol) const;

 private:
  Machine machine_;
  std::vector<Value> roots_;
  std::unordered_map<Value, Datum> places_;
};

}  // namespace jird
