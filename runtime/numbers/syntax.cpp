#include "runtime/numbers/syntax.h"

#include "runtime/io/notation.h"
#include "runtime/numbers/number.h"

namespace jird {
namespace {

class Scanner {
 public:
  Scanner(std::string_view text, int radix) : rest_(text), radix_(radix) {}

  bool number(NumberSyntax& out) {
    if (!prefixes(out)) return false;
    const bool is_signed = at_sign();
    if (real(out.first)) {
      if (rest_.empty()) return true;
      if (take("@")) {
        out.form = NumberSyntax::Form::Polar;
        return real(out.second) && rest_.empty();
      }
      out.form = NumberSyntax::Form::Rectangular;
      if (at_sign()) return imaginary(out.second);
      out.second = out.first;
      out.first = {};
      return is_signed && take("i") && rest_.empty();
    }
    out.form = NumberSyntax::Form::Rectangular;
    return is_signed && imaginary(out.second);
  }

 private:
  [[nodiscard]] bool at_sign() const { return rest_.starts_with('+') || rest_.starts_with('-'); }

  // Ignores case.
  bool take(std::string_view word) {
    if (!matches_in_any_case(rest_.substr(0, word.size()), word)) return false;
    rest_.remove_prefix(word.size());
    return true;
  }

  // Whether it was a minus.
  bool take_sign() { return !take("+") && take("-"); }

  std::string_view take_digits() {
    size_t count = 0;
    while (count < rest_.size() && digit_value(rest_[count]) < radix_) ++count;
    const std::string_view digits(rest_.begin(), rest_.begin() + count);
    rest_.remove_prefix(count);
    return digits;
  }

  [[nodiscard]] std::string_view since(std::string_view start) const {
    return {start.begin(), rest_.begin()};
  }

  int take_radix_letter() {
    if (take("b")) return 2;
    if (take("o")) return 8;
    if (take("d")) return 10;
    return take("x") ? 16 : 0;
  }

  bool prefixes(NumberSyntax& out) {
    using enum NumberSyntax::Exactness;
    bool has_radix = false;
    while (take("#")) {
      if (out.exactness == AsWritten && take("e")) {
        out.exactness = Exact;
      } else if (out.exactness == AsWritten && take("i")) {
        out.exactness = Inexact;
      } else {
        radix_ = take_radix_letter();
        if (has_radix || radix_ == 0) return false;
        has_radix = true;
      }
    }
    out.radix = radix_;
    return true;
  }

  // Takes nothing, and leaves `out` alone, unless it succeeds.
  bool real(RealSyntax& out) {
    const std::string_view start = rest_;
    const bool is_signed = at_sign();
    RealSyntax syntax{.negative = take_sign()};
    if (is_signed && take("inf.0")) {
      syntax.form = RealSyntax::Form::Infinity;
    } else if (is_signed && take("nan.0")) {
      syntax.form = RealSyntax::Form::NotANumber;
    } else if (!unsigned_real(syntax)) {
      rest_ = start;
      return false;
    }
    out = syntax;
    return true;
  }

  bool unsigned_real(RealSyntax& out) {
    const std::string_view start = rest_;
    out.digits = take_digits();
    if (take("/")) {
      out.form = RealSyntax::Form::Ratio;
      out.more_digits = take_digits();
      return !out.digits.empty() && !out.more_digits.empty();
    }
    if (radix_ != 10) return !out.digits.empty();
    if (take(".")) {
      out.form = RealSyntax::Form::Decimal;
      out.more_digits = take_digits();
    }
    // The markers after `e` are from R5RS, where they chose a precision.
    if (take("e") || take("s") || take("f") || take("d") || take("l")) {
      out.form = RealSyntax::Form::Decimal;
      const std::string_view exponent_start = rest_;
      take_sign();
      if (take_digits().empty()) return false;
      out.exponent = since(exponent_start);
    }
    out.unsigned_text = since(start);
    return !out.digits.empty() || !out.more_digits.empty();
  }

  // From a sign to the end of the text.
  bool imaginary(RealSyntax& out) {
    if (!real(out)) out = {.negative = take_sign(), .digits = "1"};
    return take("i") && rest_.empty();
  }

  std::string_view rest_;
  int radix_;
};

}  // namespace

std::optional<NumberSyntax> scan_number(std::string_view text, int radix) {
  // Most symbols end here.
  if (text.empty() || (text[0] > '9' && digit_value(text[0]) >= radix)) return std::nullopt;
  NumberSyntax syntax;
  if (!Scanner(text, radix).number(syntax)) return std::nullopt;
  return syntax;
}

bool is_number_syntax(std::string_view text) { return scan_number(text, 10).has_value(); }

}  // namespace jird
