#include "runtime/io/text_conversion.h"

#include <algorithm>
#include <array>
#include <string>

#include "runtime/text/string.h"
#include "runtime/text/utf8.h"

namespace jird {

size_t convert_input(PortView port, size_t count) {
  char* const start = port.bytes() + port.limit();
  char* out = start;
  for (const char byte : std::string(start, count)) {
    const bool is_second_half = byte == '\n' && port.has(PortView::kAfterCr);
    port.set(PortView::kAfterCr, byte == '\r' && port.has(PortView::kCrLf));
    if (port.has(PortView::kAfterCr)) {
      *out++ = '\n';
    } else if (port.has(PortView::kLatin1) && !is_second_half) {
      out += encode_utf8(static_cast<uint8_t>(byte), out);
    } else if (!is_second_half) {
      *out++ = byte;
    }
  }
  return out - start;
}

bool check_encodable(Vm* vm, PortView port, std::string_view text) {
  if (!port.has(PortView::kLatin1)) return true;
  uint32_t highest = 0;
  decode_each(text, [&](uint32_t code) { highest = std::max(highest, code); });
  if (highest <= kMaxNarrowChar) return true;
  fail(vm, "ISO-8859-1 cannot encode", {jird_char(highest)});
  return false;
}

int write_converted(PortView port, std::string_view text) {
  std::array<char, size_t{16} << 10> bytes;
  while (!text.empty()) {
    char* out = bytes.data();
    while (!text.empty() && out + kMaxUtf8Bytes <= bytes.data() + bytes.size()) {
      const DecodedChar c = decode_utf8(text);
      text.remove_prefix(c.size);
      if (c.code == '\n' && port.has(PortView::kCrLf)) *out++ = '\r';
      if (port.has(PortView::kLatin1)) {
        *out++ = static_cast<char>(c.code);
      } else {
        out += encode_utf8(c.code, out);
      }
    }
    if (const int error = write_all(port.descriptor(), {bytes.data(), out}); error != 0) {
      return error;
    }
  }
  return 0;
}

}  // namespace jird
