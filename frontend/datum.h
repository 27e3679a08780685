// The compiler's hold on runtime values: literals, quoted data and names.
#pragma once

#include <cstdint>
#include <memory>
#include <string>
#include <string_view>
#include <unordered_map>

#include "runtime/heap/roots.h"

namespace jird {

class TypeTable;

// A place in the root table. Two datums are equal exactly when their values are `eq?`. A raw
// `Value` is good only until Scheme next runs, which expanding any form may make it do.
enum class Datum : uint32_t {};

// The root table of one compilation. It keeps the types too, since the same stages share them.
class Datums {
 public:
  explicit Datums(Vm* vm);
  ~Datums();
  Datums(const Datums&) = delete;
  Datums& operator=(const Datums&) = delete;

  [[nodiscard]] Vm* vm() const { return vm_; }
  [[nodiscard]] TypeTable& types() const { return *types_; }
  [[nodiscard]] Value operator[](Datum datum) const {
    return roots_.values[static_cast<uint32_t>(datum)];
  }

  Datum hold(Value value);
  Datum symbol(std::string_view name) { return hold(intern(vm(), name)); }
  // The name of a symbol or a keyword, in UTF-8.
  [[nodiscard]] std::string name(Datum symbol) const;

  [[nodiscard]] size_t size() const { return roots_.values.size(); }
  // Lets go of all but the first `count`.
  void truncate(size_t count);

 private:
  void follow_collections();

  Vm* vm_;
  std::unique_ptr<TypeTable> types_;
  RootList roots_;
  // By address, as of these collections.
  std::unordered_map<Value, Datum> old_places_;
  std::unordered_map<Value, Datum> young_places_;
  size_t collections_;
  size_t major_collections_;
};

}  // namespace jird
