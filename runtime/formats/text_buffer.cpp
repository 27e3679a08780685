#include "runtime/formats/text_buffer.h"

#include <charconv>
#include <string>

#include "runtime/numbers/number.h"

namespace jird {

void add_number(TextBuffer& out, Value number, int radix) {
  if (!jird_is_fixnum(number)) {
    std::string text;
    append_number(text, number, radix);
    out.add(text);
    return;
  }
  constexpr size_t kRoom = 64;
  const size_t start = out.size();
  char* first = out.extend(kRoom);
  const int64_t n = jird_fixnum_value(number);
  out.truncate(start + (std::to_chars(first, first + kRoom, n, radix).ptr - first));
}

}  // namespace jird
