// Numbers and text as bytes.
#pragma once

#include <cstdint>
#include <stdexcept>
#include <string>
#include <string_view>

namespace jird::interface {

struct ByteWriter {
  std::string bytes;

  // Seven bits to a byte, lowest first.
  template <typename Number>
  void number(Number given) {
    auto rest = static_cast<uint64_t>(given);
    for (; rest >= 0x80; rest >>= 7) bytes.push_back(static_cast<char>(rest | 0x80));
    bytes.push_back(static_cast<char>(rest));
  }
  template <typename Word>
  void fixed(Word word) {
    bytes.append(reinterpret_cast<const char*>(&word), sizeof word);
  }
  void text(std::string_view text) {
    number(text.size());
    bytes.append(text);
  }
};

// A checksum finds what accidents do to a file. This is for content that passed it nonetheless.
struct Damaged : std::runtime_error {
  explicit Damaged(const std::string& subject)
      : runtime_error("what jird saved of " + subject +
                      " is damaged\nbuild it again, or delete it from jird's cache") {}
};

// Whatever reads throws `Damaged` if the bytes end, or do not fit.
class ByteReader {
 public:
  ByteReader() = default;
  // Both must outlive it.
  explicit ByteReader(std::string_view bytes, const char* subject = "a build")
      : rest_(bytes), subject_(subject) {}

  [[nodiscard]] std::string_view rest() const { return rest_; }
  void require(bool holds) const {
    if (!holds) throw Damaged(subject_);
  }

  template <typename Number = uint32_t>
  Number number() {
    uint64_t result = 0;
    for (int shift = 0;; shift += 7) {
      require(shift < 64);
      const auto byte = static_cast<uint8_t>(take(1)[0]);
      result |= static_cast<uint64_t>(byte & 0x7F) << shift;
      if (byte < 0x80) break;
    }
    require(static_cast<uint64_t>(static_cast<Number>(result)) == result);
    return static_cast<Number>(result);
  }
  uint32_t below(size_t end) {
    const uint32_t result = number();
    require(result < end);
    return result;
  }
  template <typename Enum>
  Enum up_to(Enum last) {
    return static_cast<Enum>(below(static_cast<size_t>(last) + 1));
  }
  // Of items that follow, and take at least a byte each.
  uint32_t count() { return below(rest_.size()); }

  template <typename Word>
  Word fixed() {
    Word word;
    take(sizeof word).copy(reinterpret_cast<char*>(&word), sizeof word);
    return word;
  }
  std::string_view text() { return take(number<size_t>()); }
  // These skip a text or some bytes, and give a reader of them.
  ByteReader part() { return part(number<size_t>()); }
  ByteReader part(size_t size) { return ByteReader(take(size), subject_); }
  // A reader that starts further on.
  [[nodiscard]] ByteReader from(size_t offset) const {
    ByteReader later = *this;
    later.take(offset);
    return later;
  }

 private:
  std::string_view take(size_t size) {
    require(size <= rest_.size());
    const std::string_view taken = rest_.substr(0, size);
    rest_.remove_prefix(size);
    return taken;
  }

  std::string_view rest_;
  const char* subject_ = "";
};

}  // namespace jird::interface
