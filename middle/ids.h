// Dense ids, and tables indexed by them.
#pragma once

#include <compare>
#include <cstdint>
#include <functional>
#include <vector>

namespace jird::ir {

template <typename Tag>
struct Id {
  static constexpr uint32_t kNone = UINT32_MAX;
  uint32_t index = kNone;

  explicit operator bool() const { return index != kNone; }
  auto operator<=>(const Id&) const = default;
};

template <typename Key, typename T>
class Table {
 public:
  Table() = default;
  explicit Table(size_t size, const T& initial = T()) : items_(size, initial) {}

  decltype(auto) operator[](Key id) { return items_[id.index]; }
  decltype(auto) operator[](Key id) const { return items_[id.index]; }
  [[nodiscard]] size_t size() const { return items_.size(); }
  void resize(size_t size, const T& initial = T()) { items_.resize(size, initial); }

  // References into the table do not survive this.
  Key add(T item) {
    items_.push_back(std::move(item));
    return Key{static_cast<uint32_t>(items_.size() - 1)};
  }

 private:
  std::vector<T> items_;
};

}  // namespace jird::ir

template <typename Tag>
struct std::hash<jird::ir::Id<Tag>> {
  size_t operator()(jird::ir::Id<Tag> id) const noexcept { return id.index; }
};
