#include "runtime/io/escapes.h"

#include <algorithm>
#include <charconv>

#include "runtime/io/notation.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

// The text ends in a closing quote, which stops every search.
class Unescaper {
 public:
  Unescaper(std::string_view text, size_t begin, Dialect dialect, std::string& out)
      : text_(text), offset_(begin), is_gerbil_(dialect == Dialect::Gerbil), out_(out) {}

  std::optional<Token> run() {
    while (offset_ + 1 < text_.size()) {
      if (text_[offset_] == '\r') {
        out_ += '\n';
        offset_ = skip_line_end(offset_);
      } else if (text_[offset_] != '\\') {
        out_ += text_[offset_++];
      } else if (const auto error = escape(text_[offset_ + 1])) {
        return error;
      }
    }
    return std::nullopt;
  }

 private:
  std::optional<Token> escape(char letter) {
    if (const size_t index = (is_gerbil_ ? kGerbilEscapeLetters : kEscapeLetters).find(letter);
        index != std::string_view::npos) {
      return put(kEscapedControls[index], offset_ + 2);
    }
    if (const size_t stop = skip_blanks(offset_ + 1); is_line_end(text_[stop])) {
      offset_ = skip_blanks(skip_line_end(stop));
      return std::nullopt;
    }
    if (std::string_view(is_gerbil_ ? "\"|\\'? " : "\"|\\").find(letter) !=
        std::string_view::npos) {
      return put(letter, offset_ + 2);
    }
    if (ascii_lower(letter) == 'x' || (is_gerbil_ && hex_width(letter) != 0)) return hex(letter);
    if (is_gerbil_ && is_octal(letter)) return octal();
    return error(offset_ + 1 + decode_utf8(text_.substr(offset_ + 1)).size,
                 "unknown escape sequence");
  }

  std::optional<Token> hex(char letter) {
    const size_t first = offset_ + 2;
    size_t stop = text_.find_first_not_of("0123456789abcdefABCDEF", first);
    size_t end = stop + (text_[stop] == ';' ? 1 : 0);
    if (const size_t width = hex_width(letter); width != 0) {
      if (stop < first + width) return error(stop, "this escape has too few hex digits");
      end = stop = first + width;
    } else if (end == stop && !is_gerbil_) {
      return error(stop, "a hex escape must end with a semicolon");
    }
    const auto code = parse_hex_char(text_.substr(first, stop - first));
    return code ? put(*code, end) : error(end, "invalid character code");
  }

  // Up to three digits, as long as they fit a byte.
  std::optional<Token> octal() {
    uint32_t code = 0;
    size_t end = offset_ + 1;
    for (; end < offset_ + 4 && is_octal(text_[end]) && code < 32; ++end) {
      code = 8 * code + (text_[end] - '0');
    }
    return put(code, end);
  }

  std::optional<Token> put(uint32_t code, size_t end) {
    append_utf8(out_, code);
    offset_ = end;
    return std::nullopt;
  }

  [[nodiscard]] Token error(size_t end, const char* message) const {
    return {TokenKind::Error, offset_, end, JIRD_VOID, message};
  }

  static bool is_octal(char c) { return c >= '0' && c <= '7'; }
  [[nodiscard]] size_t skip_blanks(size_t from) const {
    return text_.find_first_not_of(" \t", from);
  }
  [[nodiscard]] size_t skip_line_end(size_t at) const {
    return at + (text_[at] == '\r' && text_[at + 1] == '\n' ? 2 : 1);
  }

  std::string_view text_;
  size_t offset_;
  bool is_gerbil_;
  std::string& out_;
};

}  // namespace

std::optional<uint32_t> parse_hex_char(std::string_view digits) {
  uint32_t code = 0;
  const char* first = digits.data();
  const char* end = first + digits.size();
  const auto [rest, error] = std::from_chars(first, end, code, 16);
  if (error != std::errc() || rest != end || !is_scalar_value(code)) return std::nullopt;
  return code;
}

std::optional<Token> unescape(std::string_view text, size_t begin, size_t end, Dialect dialect,
                              std::string& out) {
  out.reserve(end - begin);
  return Unescaper(text.substr(0, end + 1), begin, dialect, out).run();
}

}  // namespace jird
