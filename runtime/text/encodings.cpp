// The encodings of text other than UTF-8.
#include <algorithm>
#include <array>
#include <string>
#include <vector>

#include "runtime/io/port_view.h"
#include "runtime/text/string.h"
#include "runtime/text/utf16.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/text.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

enum class Order : uint8_t {
  Little,
  Big,
  Marked,  // by a byte order mark; text without one, and new text, is little-endian
};

struct Encoding {
  std::string_view name;
  size_t unit_bytes;
  uint32_t max_code;
  Order order;
};

constexpr auto kEncodings = std::to_array<Encoding>({
    {"ASCII", 1, kMaxAscii, Order::Little},
    {"ISO-8859-1", 1, kMaxNarrowChar, Order::Little},
    {"UTF-16", 2, kMaxCodePoint, Order::Marked},
    {"UTF-16LE", 2, kMaxCodePoint, Order::Little},
    {"UTF-16BE", 2, kMaxCodePoint, Order::Big},
    {"UCS-2", 2, kMaxUtf16Unit, Order::Marked},
    {"UCS-2LE", 2, kMaxUtf16Unit, Order::Little},
    {"UCS-2BE", 2, kMaxUtf16Unit, Order::Big},
    {"UCS-4", 4, kMaxCodePoint, Order::Marked},
    {"UCS-4LE", 4, kMaxCodePoint, Order::Little},
    {"UCS-4BE", 4, kMaxCodePoint, Order::Big},
});

constexpr uint32_t kByteOrderMark = 0xFEFF;

const Encoding* find_encoding(Vm* vm, Value name) {
  const auto* found =
      std::ranges::find(kEncodings, string_to_utf8(symbol_name(name)), &Encoding::name);
  if (found != kEncodings.end()) return found;
  fail_expected(vm, "an encoding, such as UTF-8 or ISO-8859-1", name);
  return nullptr;
}

size_t shift_of(size_t byte, size_t unit_bytes, Order order) {
  return 8 * (order == Order::Big ? unit_bytes - 1 - byte : byte);
}

uint32_t unit_at(std::span<const uint8_t> bytes, size_t at, size_t size, Order order) {
  uint32_t unit = 0;
  for (size_t i = 0; i < size; ++i) unit |= uint32_t{bytes[at + i]} << shift_of(i, size, order);
  return unit;
}

}  // namespace

Value jird_encode_text(Vm* vm, Value string, Value name) {
  const Encoding* encoding = find_encoding(vm, name);
  if (encoding == nullptr || !check_room(vm, string_size(string), encoding->unit_bytes))
    return JIRD_FAILED;
  const size_t size = encoding->unit_bytes;
  std::string bytes;
  const auto put = [&](uint32_t unit) {
    for (size_t i = 0; i < size; ++i)
      bytes += static_cast<char>(unit >> shift_of(i, size, encoding->order));
  };
  if (encoding->order == Order::Marked) put(kByteOrderMark);
  for (size_t i = 0; i < string_size(string); ++i) {
    const uint32_t code = string_char(string, i);
    if (code > encoding->max_code) {
      return fail(vm, std::string(encoding->name) + " cannot encode", {jird_char(code)});
    }
    size == 2 ? encode_utf16(code, put) : put(code);
  }
  return copy_to_bytevector(vm, bytes);
}

Value jird_decode_text(Vm* vm, Value bytevector, Value name) {
  const Encoding* encoding = find_encoding(vm, name);
  const std::span<const uint8_t> bytes = bytevector_bytes(bytevector);
  if (encoding == nullptr || !check_room(vm, bytes.size(), 2)) return JIRD_FAILED;
  const size_t size = encoding->unit_bytes;
  Order order = encoding->order;
  size_t at = 0;
  for (const Order marked : {Order::Little, Order::Big}) {
    if (order != Order::Marked || bytes.size() < size) break;
    if (unit_at(bytes, 0, size, marked) != kByteOrderMark) continue;
    order = marked;
    at = size;
  }
  std::vector<uint32_t> codes;
  for (; at + size <= bytes.size(); at += size) {
    uint32_t code = unit_at(bytes, at, size, order);
    if (size == 2 && is_high_surrogate(code) && at + 2 * size <= bytes.size()) {
      const uint32_t low = unit_at(bytes, at + size, size, order);
      if (!is_low_surrogate(low)) break;
      code = join_surrogates(code, low);
      at += size;
    }
    if (code > encoding->max_code || !is_scalar_value(code)) break;
    codes.push_back(code);
  }
  if (at != bytes.size()) {
    return fail(vm, "ill-formed " + std::string(encoding->name) + " at index", {from_size(at)});
  }
  return build_string(vm, [&](auto emit) { std::ranges::for_each(codes, emit); });
}
