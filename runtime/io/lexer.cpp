// Each token is handled in two steps: a search for its end, which can stop and resume when the text
// runs out, and then one pass that decodes it.
#include "runtime/io/lexer.h"

#include <algorithm>
#include <span>
#include <utility>

#include "runtime/data/elements.h"
#include "runtime/io/escapes.h"
#include "runtime/io/notation.h"
#include "runtime/numbers/number.h"
#include "runtime/state.h"
#include "runtime/text/string.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

// So that every label is a fixnum.
constexpr size_t kMaxLabelDigits = 18;

bool is_space(char c) { return c == ' ' || (c >= '\t' && c <= '\r'); }

Token error_token(size_t begin, size_t end, const char* message) {
  return {TokenKind::Error, begin, end, JIRD_VOID, message};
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
      case '`':
      case ',':
        return abbreviation();
      case '"':
      case '|':
        return quoted(position_);
      case '[':
      case ']':
      case '{':
      case '}':
        return bracket();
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
  if (is_gerbil()) {
    if (second == '\'' || second == '`' || second == ',') return abbreviation();
    if (second == '&') return take(TokenKind::Box, position_ + 2);
    if ((second == '<' || second == ':') && is_cut_short(position_ + 2)) {
      return need_input(position_);
    }
    if (text_to(position_ + 3) == "#<<") return here_string();
    if (text_to(position_ + 3) == "#:|") return quoted(position_ + 2);
  }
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
  for (int64_t type = 0; type < (is_gerbil() ? std::ssize(kElementTypes) : 1); ++type) {
    if (is(kElementTypes[type].name) && text_.substr(end).starts_with('(')) {
      return take(TokenKind::OpenBytevector, end + 1, jird_fixnum(type));
    }
  }
  if (is_gerbil() && !name.empty()) {
    if (name[0] == '#' || name[0] == '%' || name[0] == ':') return symbol(end);
    const auto* named = std::ranges::find(kNamedConstants, text_to(end), &NamedConstant::name);
    if (named != kNamedConstants.end()) return take(TokenKind::Atom, end, named->value);
  }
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

Token Lexer::bracket() {
  const size_t end = position_ + 1;
  if (!is_gerbil()) return reject(end, "brackets and braces are reserved; use parentheses");
  if (text_[position_] == '[') return take(TokenKind::Open, end, intern(vm_, kBracketHead));
  if (text_[position_] == '{') return take(TokenKind::Open, end, intern(vm_, kBraceHead));
  return take(TokenKind::Close, end);
}

Token Lexer::abbreviation() {
  const auto* found = std::ranges::find_if(kAbbreviations, [&](const Abbreviation& candidate) {
    return text_.substr(position_).starts_with(candidate.prefix);
  });
  const size_t end = position_ + found->prefix.size();
  if (found->prefix.ends_with(',') && is_cut_short(end)) return need_input(position_);
  return take(TokenKind::Abbreviation, end, intern(vm_, found->symbol));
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
  return symbol(end);
}

Token Lexer::symbol(size_t end) {
  std::string_view name = text_to(end);
  if (name.starts_with(kUninternedPrefix)) name.remove_prefix(kUninternedPrefix.size());
  const bool is_keyword = is_gerbil() && name.size() > 1 && name.back() == ':';
  if (is_keyword) name.remove_suffix(1);
  return state_.fold_case ? take_name(end, fold_text(name), is_keyword)
                          : take_name(end, name, is_keyword);
}

Token Lexer::take_name(size_t end, std::string_view name, bool is_keyword) {
  SymbolTable& symbols = state_of(vm_).symbols;
  const jird_kind kind = is_keyword ? JIRD_KEYWORD : JIRD_SYMBOL;
  const bool is_uninterned = text_to(end).starts_with(kUninternedPrefix);
  return take(
      TokenKind::Atom, end,
      is_uninterned ? symbols.make_uninterned(vm_, name, kind) : symbols.intern(vm_, name, kind));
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
  const std::span<const NamedChar> added(kGerbilChars.data(),
                                         is_gerbil() ? kGerbilChars.size() : 0);
  for (const auto names : {std::span<const NamedChar>(kNamedChars), added}) {
    for (const NamedChar& named : names) {
      if (state_.fold_case ? matches_in_any_case(name, named.name) : name == named.name) {
        return take(TokenKind::Atom, end, jird_char(named.code));
      }
    }
  }
  if (ascii_lower(name[0]) != 'x' && !(is_gerbil() && name.size() == 1 + hex_width(name[0]))) {
    return reject(end, "unknown character name");
  }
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
Token Lexer::quoted(size_t open) {
  const char quote = text_[open];
  size_t close = resume_search(open + 1 - position_);
  while (close < text_.size() && text_[close] != quote) close += text_[close] == '\\' ? 2 : 1;
  const bool may_be_keyword = is_gerbil() && quote == '|';
  if (is_cut_short(close + (may_be_keyword ? 1 : 0))) return need_input(close);
  if (close >= text_.size()) {
    return unterminated(1, quote == '"' ? "unterminated string" : "unterminated |symbol|");
  }

  std::string contents;
  auto error = encoding_error(open + 1, close);
  if (!error) error = unescape(text_, open + 1, close, state_.dialect, contents);
  if (error) {
    position_ = close + 1;
    return *error;
  }
  if (quote == '"') return take(TokenKind::Atom, close + 1, make_string(vm_, contents));
  const bool is_keyword = may_be_keyword && text_.substr(close + 1).starts_with(':');
  return take_name(close + (is_keyword ? 2 : 1), contents, is_keyword);
}

// The lines between `#<<TAG` and one that holds only TAG, without the last line ending.
Token Lexer::here_string() {
  const auto line_end = [&](size_t from) { return std::min(text_.find('\n', from), text_.size()); };
  const auto line = [&](size_t begin, size_t end) {
    return text_.substr(begin, end - begin - (text_[end - 1] == '\r' ? 1 : 0));
  };
  const size_t tag_end = line_end(position_);
  if (is_cut_short(tag_end)) return need_input(position_);

  size_t last = std::max(resume_search(0), tag_end);
  size_t end = 0;
  for (;; last = end) {
    if (last == text_.size()) return unterminated(tag_end - position_, "unterminated here-string");
    end = line_end(last + 1);
    if (is_cut_short(end)) return need_input(last);
    if (line(last + 1, end) == line(position_ + 3, tag_end)) break;
  }
  if (const auto error = encoding_error(position_, end)) {
    position_ = end;
    return *error;
  }
  std::string contents;
  for (size_t begin = tag_end + 1; begin <= last; begin = line_end(begin) + 1) {
    if (begin != tag_end + 1) contents += '\n';
    contents += line(begin, line_end(begin));
  }
  return take(TokenKind::Atom, end, make_string(vm_, contents));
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
