// UTF-8 text that a primitive gathers.
#pragma once

#include <algorithm>
#include <array>
#include <cstring>
#include <memory>
#include <string_view>

#include "runtime/data/range.h"
#include "runtime/text/string.h"

namespace jird {

// Unlike a std::string, it keeps a line or two on the stack, and appends inline.
class TextBuffer {
 public:
  TextBuffer() = default;
  TextBuffer(const TextBuffer&) = delete;
  TextBuffer& operator=(const TextBuffer&) = delete;

  [[nodiscard]] size_t size() const { return size_; }
  [[nodiscard]] std::string_view text() const { return {bytes_, size_}; }
  void truncate(size_t size) { size_ = size; }

  // Appends uninitialized bytes.
  char* extend(size_t count) {
    if (size_ + count > capacity_) grow(size_ + count);
    size_ += count;
    return bytes_ + size_ - count;
  }
  void add(char c) { *extend(1) = c; }
  void add(std::string_view text) { std::ranges::copy(text, extend(text.size())); }
  void add_string(Value string) {
    const size_t length = string_size(string);
    encode_string(string, 0, length, extend(string_utf8_size(string, 0, length)));
  }
  void insert(size_t at, size_t count, char c) {
    const size_t moved = size_ - at;
    extend(count);
    std::memmove(bytes_ + at + count, bytes_ + at, moved);
    std::memset(bytes_ + at, c, count);
  }

  // Fails unless the heap could take the text.
  bool check_fits(Vm* vm) const { return check_room(vm, size_, 1); }

 private:
  [[gnu::noinline]] void grow(size_t needed) {
    capacity_ = std::max(needed, 2 * capacity_);
    auto larger = std::make_unique_for_overwrite<char[]>(capacity_);
    std::memcpy(larger.get(), bytes_, size_);
    large_ = std::move(larger);
    bytes_ = large_.get();
  }

  std::array<char, 256> small_;
  std::unique_ptr<char[]> large_;
  char* bytes_ = small_.data();
  size_t size_ = 0;
  size_t capacity_ = small_.size();
};

// In radix 10, unless another is given.
void add_number(TextBuffer& out, Value number, int radix = 10);

}  // namespace jird
