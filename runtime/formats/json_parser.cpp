// Parses JSON, as RFC 8259 has it, but that a string may hold control characters.
#include <algorithm>
#include <charconv>
#include <optional>
#include <string>
#include <vector>

#include "runtime/data/list.h"
#include "runtime/data/table.h"
#include "runtime/formats/json.h"
#include "runtime/numbers/number.h"
#include "runtime/text/string.h"
#include "runtime/text/utf16.h"
#include "runtime/text/utf8.h"

#define JIRD_ROWS "runtime/prims/prelude/formats.def"
#include "runtime/prim_bodies.h"
#define JIRD_ROWS "runtime/prims/tables.def"
#include "runtime/prim_bodies.h"

using namespace jird;

namespace {

// Each method gives JIRD_FAILED for a fault in the text, and for want of memory.
class Parser {
 public:
  Parser(Vm* vm, std::string_view text, int64_t options)
      : vm_(vm), first_(text.data()), at_(first_), end_(first_ + text.size()), options_(options) {}

  Value run() {
    skip_space();
    if (at_ == end_) return JIRD_EOF;
    Value result = value(0);
    if (result != JIRD_FAILED && (skip_space(), at_ != end_)) result = expected("nothing more");
    return problem_.empty() ? result : make_uninterned(vm_, problem_);
  }

 private:
  [[nodiscard]] char next() const { return at_ == end_ ? '\0' : *at_; }
  [[nodiscard]] std::string_view rest() const { return {at_, end_}; }
  void skip_space() {
    while (at_ != end_ && is_json_space(*at_)) ++at_;
  }
  bool accept(char c) {
    if (next() != c) return false;
    ++at_;
    return true;
  }
  bool accept_token(char c) {
    if (accept(c)) return true;
    skip_space();
    return accept(c);
  }
  bool accept_word(std::string_view word) {
    if (!rest().starts_with(word)) return false;
    at_ += word.size();
    return true;
  }

  [[gnu::cold, gnu::noinline]] Value reject(std::string_view what) {
    const std::string_view before(first_, at_);
    const size_t column = count_chars(before.substr(before.rfind('\n') + 1));
    problem_ = std::string(what) + " at line " +
               std::to_string(std::ranges::count(before, '\n') + 1) + ", column " +
               std::to_string(column + 1);
    return JIRD_FAILED;
  }
  [[gnu::cold, gnu::noinline]] Value expected(std::string_view what) {
    return reject("expected " + std::string(what) + (at_ == end_ ? ", but the text ends" : ""));
  }

  Value value(size_t depth) {
    skip_space();
    switch (next()) {
      case '"':
        return string(false);
      case '[':
      case '{':
        if (depth == kMaxJsonDepth) return reject("nesting deeper than 4096 levels");
        return *at_++ == '[' ? array(depth + 1) : object(depth + 1);
      case 't':
        return accept_word("true") ? JIRD_TRUE : expected("true");
      case 'f':
        return accept_word("false") ? JIRD_FALSE : expected("false");
      case 'n':
        return accept_word("null") ? JIRD_VOID : expected("null");
      default:
        return number();
    }
  }

  bool digits() {
    const char* start = at_;
    while (next() >= '0' && next() <= '9') ++at_;
    return at_ != start;
  }

  Value number() {
    constexpr ptrdiff_t kFixnumDigits = 18;
    const char* start = at_;
    accept('-');
    if (!accept('0') && !digits()) return expected(at_ == start ? "a value" : "a digit");
    const char* whole_end = at_;
    if (accept('.') && !digits()) return expected("a digit");
    if (accept('e') || accept('E')) {
      if (!accept('+')) accept('-');
      if (!digits()) return expected("a digit");
    }
    if (at_ != whole_end || at_ - start > kFixnumDigits) return parse_number(vm_, {start, at_}, 10);
    int64_t n = 0;
    std::from_chars(start, at_, n);
    return jird_fixnum(n);
  }

  std::optional<uint32_t> code_unit() {
    constexpr ptrdiff_t kDigits = 4;
    uint32_t unit = 0;
    if (end_ - at_ < kDigits || std::from_chars(at_, at_ + kDigits, unit, 16).ptr != at_ + kDigits)
      return std::nullopt;
    at_ += kDigits;
    return unit;
  }

  // What follows a backslash.
  std::optional<uint32_t> escape() {
    if (const size_t index = kJsonEscapeLetters.find(next()); index != std::string_view::npos) {
      ++at_;
      return kJsonEscaped[index];
    }
    const auto unit = accept('u') ? code_unit() : std::nullopt;
    if (!unit || is_scalar_value(*unit)) return unit;
    const auto low = is_high_surrogate(*unit) && accept_word("\\u") ? code_unit() : std::nullopt;
    if (!low || !is_low_surrogate(*low)) return std::nullopt;
    return join_surrogates(*unit, *low);
  }

  // Up to a quote, a backslash or the end. `bits` gathers those of its bytes.
  std::string_view plain_run(int& bits) {
    const char* start = at_;
    const char* end = start;
    for (; end != end_ && *end != '"' && *end != '\\'; ++end) bits |= *end;
    at_ = end;
    return {start, end};
  }

  Value string(bool as_symbol) {
    ++at_;
    int bits = 0;
    std::string_view text = plain_run(bits);
    if (next() == '\\') {
      unescaped_ = text;
      while (accept('\\')) {
        const auto code = escape();
        if (!code) return reject("an invalid escape");
        append_utf8(unescaped_, *code);
        unescaped_ += plain_run(bits);
      }
      text = unescaped_;
      bits = -1;
    }
    if (!accept('"')) return expected("a closing quote");
    if ((bits & 0x80) == 0) return as_symbol ? intern(vm_, text) : make_narrow_string(vm_, text);
    if (!is_valid_utf8(text)) return reject("ill-formed UTF-8 in the string that ends");
    return as_symbol ? intern(vm_, text) : make_string(vm_, text);
  }

  // A value may take a hundred times the room of its text, and nothing collects meanwhile.
  bool push(Value item) {
    constexpr size_t kItemsPerCheck = 4096;
    if (++item_count_ % kItemsPerCheck == 0 && !has_room(vm_, stack_.size(), kPairBytes)) {
      item = fail_out_of_memory(vm_);
    }
    stack_.push_back(item);
    return item != JIRD_FAILED;
  }

  Value array(size_t depth) {
    const size_t base = stack_.size();
    if (!accept_token(']')) {
      do {
        if (!push(value(depth))) return JIRD_FAILED;
      } while (accept_token(','));
      if (!accept(']')) return expected("`,` or `]`");
    }
    const std::span<const Value> items = std::span(stack_).subspan(base);
    const Value array =
        (options_ & kArraysAsVectors) != 0 ? make_vector(items) : make_list(vm_, items);
    stack_.resize(base);
    return array;
  }

  Value make_vector(std::span<const Value> items) {
    const Value vector = allocate_vector(vm_, items.size());
    std::ranges::copy(items, jird_vector_items(vector));
    return vector;
  }

  Value object(size_t depth) {
    const size_t base = stack_.size();
    if (!accept_token('}')) {
      do {
        skip_space();
        if (next() != '"') return expected("a key in quotes");
        if (!push(string((options_ & kSymbolKeys) != 0))) return JIRD_FAILED;
        if (!accept_token(':')) return expected("`:`");
        if (!push(value(depth))) return JIRD_FAILED;
      } while (accept_token(','));
      if (!accept('}')) return expected("`,` or `}`");
    }
    const Value table = make_table(std::span(stack_).subspan(base));
    stack_.resize(base);
    return table;
  }

  // Programs disagree on which of two equal keys counts, so neither does.
  [[gnu::noinline]] Value make_table(std::span<const Value> members) {
    const Equivalence same = (options_ & kSymbolKeys) != 0 ? Equivalence::Eq : Equivalence::Equal;
    const Value count = from_size(members.size() / 2);
    const Value table =
        jird_make_table(vm_, from_size(static_cast<size_t>(same)), from_size(0), count);
    for (size_t i = 0; i < members.size(); i += 2) {
      if (jird_table_put(vm_, table, members[i], from_size(0), members[i + 1]) == JIRD_FAILED)
        return JIRD_FAILED;
    }
    if (jird_table_count(vm_, table) == count) return table;
    return reject("a duplicate key in the object that ends");
  }

  Vm* vm_;
  const char* first_;
  const char* at_;
  const char* end_;
  int64_t options_;
  std::vector<Value> stack_;  // the parts so far of all that is open
  size_t item_count_ = 0;
  std::string unescaped_;
  std::string problem_;
};

}  // namespace

Value jird_parse_json(Vm* vm, Value source, Value options) {
  const auto parse = [&](std::string_view text) {
    if (!check_room(vm, text.size(), 2)) return JIRD_FAILED;
    return Parser(vm, text, jird_fixnum_value(options)).run();
  };
  if (!jird_is_kind(source, JIRD_STRING)) return parse(as_text(bytevector_bytes(source)));
  const auto plain = ascii_text(source);
  return plain ? parse(*plain) : parse(string_to_utf8(source));
}
