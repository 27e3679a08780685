#include "runtime/formats/format_plan.h"

#include <algorithm>
#include <string_view>
#include <utility>

#include "runtime/data/list.h"
#include "runtime/text/string.h"
#include "runtime/text/unicode.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

class Planner {
 public:
  Planner(Vm* vm, std::string_view text) : vm_(vm), rest_(text), pieces_(vm) {}

  FormatPlan run() {
    while (plan_.problem.empty() && !rest_.empty()) {
      const size_t plain = std::min(rest_.find('~'), rest_.size());
      literal_ += rest_.substr(0, plain);
      rest_.remove_prefix(plain);
      if (accept('~')) directive();
    }
    end_literal();
    plan_.pieces = pieces_.finish();
    return std::move(plan_);
  }

 private:
  bool accept(char c) {
    if (!rest_.starts_with(c)) return false;
    rest_.remove_prefix(1);
    return true;
  }

  uint32_t number() {
    uint32_t value = 0;
    for (; !rest_.empty() && rest_[0] >= '0' && rest_[0] <= '9'; rest_.remove_prefix(1)) {
      value = value * 10 + (rest_[0] - '0');
      if (value > Directive::kMaxNumber) {
        plan_.problem = "has a width or a precision above 1000000";
        return 0;
      }
    }
    return value;
  }

  void end_literal() {
    if (!literal_.empty()) pieces_.add(make_string(vm_, literal_));
    literal_.clear();
  }

  void add(Directive directive, size_t argument_count, bool needs_scheme) {
    end_literal();
    pieces_.add(directive.pack());
    plan_.argument_count += argument_count;
    plan_.needs_scheme |= needs_scheme;
  }

  void add_literal(uint32_t width, char c) {
    literal_.append(std::max(width, 1U) - 1, ' ');
    literal_ += c;
  }

  void directive() {
    const uint32_t width = number();
    const uint32_t digits = accept(',') ? number() : Directive::kNoDigits;
    if (!plan_.problem.empty()) return;
    if (rest_.empty()) {
      plan_.problem = "ends inside a directive";
      return;
    }
    const DecodedChar decoded = decode_utf8(rest_);
    const std::string spelling(rest_.substr(0, decoded.size));
    rest_.remove_prefix(decoded.size);
    const char letter = decoded.size == 1 ? static_cast<char>(downcase_char(decoded.code)) : '\0';
    const auto is_among = [&](std::string_view all) { return all.find(letter) != all.npos; };
    if (digits != Directive::kNoDigits && letter != 'f') {
      plan_.problem = "gives a precision to ~" + spelling + ", which only ~f takes";
    } else if (is_among("ascubodxyfr")) {
      add({letter, width, digits}, 1, letter == 'r');
    } else if (is_among("?k")) {
      add({'?', width}, 2, true);
    } else if (letter == '!') {
      add({letter}, 0, true);
    } else if (is_among("%n")) {
      add_literal(width, '\n');
    } else if (is_among("~_")) {
      add_literal(width, letter == '_' ? ' ' : '~');
    } else if (letter == 't') {
      add_literal(width, '\t');
    } else {
      plan_.problem = "has the unknown directive ~" + spelling;
    }
  }

  Vm* vm_;
  std::string_view rest_;
  ListBuilder pieces_;
  std::string literal_;
  FormatPlan plan_;
};

}  // namespace

FormatPlan plan_format(Vm* vm, Value string) { return Planner(vm, string_to_utf8(string)).run(); }

}  // namespace jird
