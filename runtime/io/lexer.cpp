// Each token is handled in two steps: a search for its end, which can stop and resume when the text
// runs out, and then one pass that decodes it.
#include "runtime/io/lexer.h"

#include <algorithm>
#include <charconv>
#include <utility>

#include "runtime/io/notation.h"
#include "runtime/numbers/number.h"
#include "runtime/text/string.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

// So that every label is a fixnum.
constexpr size_t kMaxLabelDigits = 18;

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }
bool is_line_end(char c) { return c == '\n' || c == '\r'; }

Token error_token(size_t begin, size_t end, const char* message) {
  return {TokenKind::Error, begin, end, JIRD_VOID, message};
}

std::optional<uint32_t> parse_hex_char(std::string_view digits) {
  uint32_t code = 0;
  const char* first = digits.data();
  const char* end = first + digits.size();
  const auto [rest, error] = std::from_chars(first, end, code, 16);
  if (error != std::errc() || rest != end || !is_scalar_value(code)) return std::nullopt;
  return code;
}

// These take a text that ends in a closing quote, which stops them.
size_t skip_blanks(std::string_view text, size_t offset) {
  return text.find_first_not_of(" \t", offset);
}
size_t skip_line_end(std::string_view text, size_t offset) {
  return offset + (text[offset] == '\r' && text[offset + 1] == '\n' ? 2 : 1);
}

}  // namespace

Token Lexer::next() {
  for (;;) {
    while (position_ < text_.size() && is_space(text_[position_])) ++position_;
    if (is_cut_short(position_)) return need_input(position_);
    if (position_ == text_.size()) return take(TokenKind::End, position_);

    switch (text_[position_]) {
      case '(':
        return take(TokenKind::Open, position_ + 1);
      case ')':
        return take(TokenKind::Close, position_ + 1);
      case '\'':
        return abbreviation(1, "quote");
      case '`':
        return abbreviation(1, "quasiquote");
      case ',':
        if (is_cut_short(position_ + 1)) return need_input(position_);
        return text_to(position_ + 2) == ",@" ? abbreviation(2, "unquote-splicing")
                                              : abbreviation(1, "unquote");
      case '"':
      case '|':
        return quoted();
      case '[':
      case ']':
      case '{':
      case '}':
        return reject(position_ + 1, "brackets and braces are reserved; use parentheses");
      case ';':
        if (const auto token = line_comment()) return *token;
        break;
      case '#':
        if (const auto token = hash_syntax()) return *token;
        break;
      default:
        return word();
    }
  }
}

std::optional<Token> Lexer::hash_syntax() {
  if (is_cut_short(position_ + 1)) return need_input(position_);
  const char second = text_to(position_ + 2).back();
  switch (second) {
    case '(':
      return take(TokenKind::OpenVector, position_ + 2);
    case ';':
      return take(TokenKind::DatumComment, position_ + 2);
    case '|':
      return block_comment();
    case '\\':
      return character();
    default:
      return is_digit(second) ? label() : hash_word();
  }
}

std::optional<Token> Lexer::hash_word() {
  const size_t end = find_delimiter(1);
  if (is_cut_short(end)) return need_input(end);
  if (const auto error = reject_odd_bytes(end)) return error;

  const std::string_view name = text_to(end).substr(1);
  const auto is = [&](std::string_view lower) { return matches_in_any_case(name, lower); };
  if (is("t") || is("true")) return take(TokenKind::Atom, end, JIRD_TRUE);
  if (is("f") || is("false")) return take(TokenKind::Atom, end, JIRD_FALSE);
  if (is("u8") && text_.substr(end).starts_with('('))
    return take(TokenKind::OpenBytevector, end + 1);
  if (is("!fold-case") || is("!no-fold-case")) {
    state_.fold_case = is("!fold-case");
    position_ = end;
    return std::nullopt;
  }
  if (name.starts_with('!')) return reject(end, "unknown directive");
  if (!name.empty() &&
      std::string_view("bodxei").find(ascii_lower(name[0])) != std::string_view::npos) {
    return number(end, parse_number(vm_, text_to(end), 10));
  }
  return reject(end, "unknown # syntax");
}

std::optional<Token> Lexer::line_comment() {
  size_t end = resume_search(1);
  while (end < text_.size() && !is_line_end(text_[end])) ++end;
  return is_cut_short(end) ? need_input(end) : skip_comment(end);
}

std::optional<Token> Lexer::block_comment() {
  size_t offset = resume_search(2);
  size_t depth = std::max<size_t>(std::exchange(state_.comment_depth, 0), 1);
  for (; offset + 1 < text_.size(); ++offset) {
    if (text_[offset] == '#' && text_[offset + 1] == '|') {
      ++depth;
      ++offset;
    } else if (text_[offset] == '|' && text_[offset + 1] == '#') {
      if (--depth == 0) return skip_comment(offset + 2);
      ++offset;
    }
  }
  if (!may_continue_) return unterminated(2, "unterminated block comment");
  state_.comment_depth = depth;
  return need_input(offset);
}

std::optional<Token> Lexer::skip_comment(size_t end) {
  return encoding_error(std::exchange(position_, end), end);
}

Token Lexer::abbreviation(size_t size, std::string_view name) {
  return take(TokenKind::Abbreviation, position_ + size, intern(vm_, name));
}

// Any word that is not a number is a symbol, which is more than R7RS requires: `1+`, `@name`.
Token Lexer::word() {
  const size_t end = find_delimiter(1);
  if (is_cut_short(end)) return need_input(end);
  if (const auto error = reject_odd_bytes(end)) return *error;

  const std::string_view name = text_to(end);
  if (may_start_number(name[0])) {
    if (name == ".") return take(TokenKind::Dot, end);
    const Value value = parse_number(vm_, name, 10);
    if (value != JIRD_FALSE || is_number_syntax(name)) return number(end, value);
  }
  return take(TokenKind::Atom, end,
              state_.fold_case ? intern(vm_, fold_text(name)) : intern(vm_, name));
}

Token Lexer::number(size_t end, Value value) {
  if (value == JIRD_FAILED) return reject(end, "number is too large");
  if (value == JIRD_FALSE) return reject(end, "invalid number");
  return take(TokenKind::Atom, end, value);
}

Token Lexer::character() {
  const size_t first = position_ + 2;
  if (is_cut_short(first)) return need_input(position_);
  if (first == text_.size()) return reject(first, "expected a character after #\\");
  if (is_delimiter(text_[first])) return take(TokenKind::Atom, first + 1, jird_char(text_[first]));

  const size_t end = find_delimiter(3);
  if (is_cut_short(end)) return need_input(end);
  if (const auto error = reject_odd_bytes(end)) return *error;

  const std::string_view name = text_to(end).substr(2);
  const DecodedChar single = decode_utf8(name);
  if (single.size == name.size()) return take(TokenKind::Atom, end, jird_char(single.code));
  for (const NamedChar& named : kNamedChars) {
    if (state_.fold_case ? matches_in_any_case(name, named.name) : name == named.name) {
      return take(TokenKind::Atom, end, jird_char(named.code));
    }
  }
  if (ascii_lower(name[0]) != 'x') return reject(end, "unknown character name");
  const auto code = parse_hex_char(name.substr(1));
  return code ? take(TokenKind::Atom, end, jird_char(*code))
              : reject(end, "invalid character code");
}

Token Lexer::label() {
  size_t end = resume_search(1);
  while (end < text_.size() && is_digit(text_[end])) ++end;
  if (is_cut_short(end)) return need_input(end);

  const char mark = text_to(end + 1).back();
  if (mark != '=' && mark != '#') return reject(end, "expected = or # after a datum label");
  const std::string_view digits = text_to(end).substr(1);
  if (digits.size() > kMaxLabelDigits) return reject(end + 1, "datum label is too large");
  int64_t number = 0;
  for (const char digit : digits) number = 10 * number + (digit - '0');
  return take(mark == '=' ? TokenKind::LabelDefinition : TokenKind::LabelReference, end + 1,
              jird_fixnum(number));
}

// A string, or a symbol between bars.
Token Lexer::quoted() {
  const char quote = text_[position_];
  size_t close = resume_search(1);
  while (close < text_.size() && text_[close] != quote) close += text_[close] == '\\' ? 2 : 1;
  if (is_cut_short(close)) return need_input(close);
  if (close >= text_.size()) {
    return unterminated(1, quote == '"' ? "unterminated string" : "unterminated |symbol|");
  }

  std::string contents;
  auto error = encoding_error(position_ + 1, close);
  if (!error) error = unescape(position_ + 1, close, contents);
  if (error) {
    position_ = close + 1;
    return *error;
  }
  return take(TokenKind::Atom, close + 1,
              quote == '"' ? make_string(vm_, contents) : intern(vm_, contents));
}

std::optional<Token> Lexer::unescape(size_t begin, size_t end, std::string& out) const {
  out.reserve(end - begin);
  for (size_t offset = begin; offset < end;) {
    if (text_[offset] == '\r') {
      out += '\n';
      offset = skip_line_end(text_, offset);
      continue;
    }
    if (text_[offset] != '\\') {
      out += text_[offset++];
      continue;
    }

    const char escape = text_[offset + 1];
    if (const size_t index = kEscapeLetters.find(escape); index != std::string_view::npos) {
      out += kEscapedControls[index];
      offset += 2;
    } else if (escape == '"' || escape == '|' || escape == '\\') {
      out += escape;
      offset += 2;
    } else if (ascii_lower(escape) == 'x') {
      const size_t stop = text_.find_first_not_of("0123456789abcdefABCDEF", offset + 2);
      if (text_[stop] != ';')
        return error_token(offset, stop, "a hex escape must end with a semicolon");
      const auto code = parse_hex_char(text_.substr(offset + 2, stop - offset - 2));
      if (!code) return error_token(offset, stop + 1, "invalid character code");
      append_utf8(out, *code);
      offset = stop + 1;
    } else if (const size_t stop = skip_blanks(text_, offset + 1); is_line_end(text_[stop])) {
      offset = skip_blanks(text_, skip_line_end(text_, stop));
    } else {
      const size_t size = 1 + decode_utf8(text_.substr(offset + 1)).size;
      return error_token(offset, offset + size, "unknown escape sequence");
    }
  }
  return std::nullopt;
}

// Where to search from, for a token whose first `skip` bytes cannot end it.
size_t Lexer::resume_search(size_t skip) {
  return position_ + std::max(skip, std::exchange(state_.searched, 0));
}

size_t Lexer::find_delimiter(size_t skip) {
  size_t end = resume_search(skip);
  while (end < text_.size() && !is_delimiter(text_[end])) ++end;
  return end;
}

std::string_view Lexer::text_to(size_t end) const {
  return text_.substr(position_, end - position_);
}

bool Lexer::is_cut_short(size_t offset) const { return offset >= text_.size() && may_continue_; }

Token Lexer::need_input(size_t searched_to) {
  state_.searched = searched_to - position_;
  return {TokenKind::NeedInput, position_, position_};
}

Token Lexer::take(TokenKind kind, size_t end, Value value) {
  return {kind, std::exchange(position_, end), end, value};
}

Token Lexer::reject(size_t end, const char* message) {
  return error_token(std::exchange(position_, end), end, message);
}

Token Lexer::unterminated(size_t opener_size, const char* message) {
  const size_t begin = std::exchange(position_, text_.size());
  return error_token(begin, begin + opener_size, message);
}

// Outside quotes and comments, not even a control character may stand.
std::optional<Token> Lexer::reject_odd_bytes(size_t end) {
  const std::string_view text = text_to(end);
  if (std::ranges::all_of(text, [](char c) { return c > ' ' && c <= '~'; })) return std::nullopt;

  auto error = encoding_error(position_, end);
  for (size_t offset = position_; offset < end && !error;) {
    const DecodedChar c = decode_utf8(text_.substr(offset));
    if (is_control(c.code))
      error = error_token(offset, offset + c.size, "unexpected control character");
    offset += c.size;
  }
  if (error) position_ = end;
  return error;
}

std::optional<Token> Lexer::encoding_error(size_t begin, size_t end) const {
  const std::string_view text = text_.substr(begin, end - begin);
  const size_t valid = valid_utf8_prefix_size(text);
  const size_t fault = std::min(valid, text.find('\0'));
  if (fault == text.size()) return std::nullopt;
  return error_token(begin + fault, begin + fault + 1,
                     fault == valid ? "invalid UTF-8" : "unexpected NUL byte");
}

}  // namespace jird
