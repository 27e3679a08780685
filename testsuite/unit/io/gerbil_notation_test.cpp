#include <gtest/gtest.h>

#include <algorithm>
#include <random>
#include <string>

#include "runtime/data/elements.h"
#include "runtime/data/equal.h"
#include "runtime/data/range.h"
#include "runtime/io/notation.h"
#include "runtime/text/utf8.h"
#include "testsuite/unit/io/fixture.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

namespace jird {
namespace {

class GerbilNotation : public IoTest {
 protected:
  Value read_gerbil(Value port) {
    return await(
        port, JIRD_FALSE,
        [&](Value progress) { return jird_read_gerbil_datum(vm, port, progress); },
        [&](Value v) { return jird_suspended_p(vm, v) == JIRD_TRUE; });
  }
  Value parse_gerbil(std::string_view text) {
    return read_gerbil(jird_open_input_string(vm, string(text)));
  }
  std::string print(Value v, PrintStyle style = PrintStyle::Write, bool is_extended = true) {
    if (v == JIRD_FAILED) return show(v);
    return print_to_string(vm, v, style, SIZE_MAX, {Dialect::Gerbil, is_extended});
  }
  std::string echo(std::string_view text) { return print(parse_gerbil(text)); }
  std::string pretty(std::string_view text) {
    return print(parse_gerbil(text), PrintStyle::Pretty);
  }

  size_t below(size_t bound) { return random_() % bound; }

  std::string random_name() {
    constexpr std::u32string_view kChars = U"ab:#@|\\\"'.,;[]{} \n\v\f1+-eλ\u00a0&<!%";
    std::string name;
    for (size_t size = below(4); size != 0; --size) append_utf8(name, kChars[below(kChars.size())]);
    return name;
  }

  Value random_atom() {
    switch (below(7)) {
      case 0:
        return intern(vm, random_name());
      case 1:
        return intern_keyword(vm, random_name());
      case 2:
        return string(random_name());
      case 3:
        return jird_char(below(0x100));
      case 4:
        return kNamedConstants[below(kNamedConstants.size())].value;
      case 5:
        return jird_flonum(vm, static_cast<double>(below(2000)) / 8 - 100);
      default:
        return random_numbers(kElementTypes[below(kElementTypes.size())]);
    }
  }

  Value random_numbers(const ElementType& type) {
    const Value vector = allocate_bytes(vm, type.kind, below(3) * type.size());
    // Without this bit no exponent is all ones, as that of a NaN is.
    const size_t mask = type.is_float() ? 0xBF : 0xFF;
    std::ranges::generate(bytevector_bytes(vector), [&] { return below(0x100) & mask; });
    return vector;
  }

  Value random_datum(int depth) {
    if (depth == 0) return random_atom();
    const auto part = [&] { return random_datum(static_cast<int>(below(depth))); };
    Value list = below(5) == 0 ? part() : JIRD_NULL;
    const bool is_proper = list == JIRD_NULL;
    for (size_t size = below(4); size != 0; --size) list = make_pair(vm, part(), list);
    switch (below(5)) {
      case 0:
        return make_pair(vm, intern(vm, kAbbreviations[below(kAbbreviations.size())].symbol), list);
      case 1:
        return make_pair(vm, intern(vm, below(2) == 0 ? kBracketHead : kBraceHead), list);
      case 2:
        return is_proper ? jird_list_to_vector(vm, list) : jird_make_box(vm, list);
      default:
        return list;
    }
  }

 private:
  std::mt19937 random_{2027};
};

TEST_F(GerbilNotation, ReadsKeywords) {
  EXPECT_EQ(parse_gerbil("name:"), intern_keyword(vm, "name"));
  EXPECT_EQ(parse_gerbil("::"), intern_keyword(vm, ":"));
  EXPECT_EQ(parse_gerbil("|a b|:"), intern_keyword(vm, "a b"));
  for (const char* name : {":", ":name", "a:b", "##car", "module#name"}) {
    EXPECT_EQ(parse_gerbil(name), intern(vm, name));
  }
  EXPECT_EQ(parse("name:"), intern(vm, "name:"));
  EXPECT_EQ(print(intern(vm, "name:")), "|name:|");
  EXPECT_EQ(print(parse_gerbil("(a: \"b\")"), PrintStyle::Display), "(a b)");
}

TEST_F(GerbilNotation, ReadsBracketsAsLists) {
  const Value datum = parse_gerbil("([a . b] {m []} #'x #`(#,y #,@z) '(a . ,b))");
  EXPECT_EQ(print(datum), "([a . b] {m []} #'x #`(#,y #,@z) '(a unquote b))");
  EXPECT_EQ(print(datum, PrintStyle::Write, false),
            "((@list a . b) (@method m (@list)) (syntax x) "
            "(quasisyntax ((unsyntax y) (unsyntax-splicing z))) '(a unquote b))");
  EXPECT_EQ(echo("(unquote @a)"), ", @a");
}

TEST_F(GerbilNotation, ReadsEscapes) {
  EXPECT_EQ(echo(R"("\u03bb\U0001F600\101\0\x41 \v\f\'\400")"), R"("λ😀A\x0;A \v\f' 0")");
  EXPECT_EQ(echo(R"((#\nul #\vtab #\page #\esc #\u03bb #\u))"),
            R"((#\null #\vtab #\page #\escape #\λ #\u))");
  EXPECT_EQ(echo(R"("\u12")"), R"(line 1: this escape has too few hex digits: "\\u12")");
  EXPECT_EQ(echo(R"("\ud800")"), R"(line 1: invalid character code: "\\ud800")");
}

TEST_F(GerbilNotation, ReadsHereStrings) {
  EXPECT_EQ(echo("#<<END\n \"a\\\n\nEND \nEND\nrest"), R"(" \"a\\\n\nEND ")");
  EXPECT_EQ(echo("#<<E\nE"), "\"\"");
  EXPECT_EQ(echo("#<<E\r\na\r\nb\r\nE\r\n"), R"("a\nb")");
  EXPECT_EQ(echo("#<<E\ntext\n"), R"(line 1: unterminated here-string: "#<<E")");
  EXPECT_EQ(print(read_gerbil(trickle("(#<<E\nab\nEE\nE\nc)", 1))), R"(("ab\nEE" c))");
  EXPECT_EQ(print(read_gerbil(trickle("#<abc ", 1))), echo("#<abc "));
}

TEST_F(GerbilNotation, ReadsUninternedNames) {
  const Value names = parse_gerbil("(#:a #:a #:|b c| #:k:)");
  EXPECT_NE(JIRD_CAR(names), JIRD_CAR(JIRD_CDR(names)));
  EXPECT_EQ(print(names), "(#:a #:a #:|b c| #:k:)");
}

TEST_F(GerbilNotation, KeepsCycles) {
  for (const char* text :
       {"#0=#&#0#", "#0='#0#", "#0=[a #0#]", "(quote . #0=(#0#))", "(@list . #0=(a . #0#))"}) {
    EXPECT_EQ(echo(text), text);
  }
  EXPECT_TRUE(values_equal(parse_gerbil("#0=#&#0#"), parse_gerbil("#0=#&#&#0#")));
}

TEST_F(GerbilNotation, SaysWhatIsWrong) {
  EXPECT_EQ(echo("(a\n b]"), "line 2: expected ), but got ]");
  EXPECT_EQ(echo("\n{a (b)"), "line 2: unclosed brace");
  EXPECT_EQ(echo("]"), "line 1: unexpected closing bracket");
  EXPECT_EQ(echo("#s8(128)"), "line 1: an s8vector holds exact integers from -128 to 127");
  EXPECT_EQ(echo("#f64(1)"), "line 1: an f64vector holds inexact real numbers");
  EXPECT_EQ(echo("#u64(18446744073709551615)"), "#u64(18446744073709551615)");
  EXPECT_EQ(echo("#u64(18446744073709551616)"),
            "line 1: a u64vector holds exact integers from 0 to 2^64-1");
}

TEST_F(GerbilNotation, BreaksWhatDoesNotFitALine) {
  const std::string name(30, 'n');
  EXPECT_EQ(pretty("(def (f x)\n x)"), "(def (f x) x)");
  EXPECT_EQ(pretty("(def (f x) (if " + name + " " + name + " [" + name + "]))"),
            "(def (f x)\n  (if " + name + "\n      " + name + "\n      [" + name + "]))");
  EXPECT_EQ(pretty("#(" + name + " " + name + " " + name + ")"),
            "#(" + name + "\n  " + name + "\n  " + name + ")");
  constexpr size_t kDepth = 100'000;
  std::string deep;
  for (size_t i = 0; i < kDepth; ++i) deep += "(f x ";
  EXPECT_LT(pretty(deep + std::string(kDepth, ')')).size(), 80 * kDepth);
}

TEST_F(GerbilNotation, WhatIsWrittenReadsBack) {
  for (int i = 0; i < 3000; ++i) {
    const Value datum = random_datum(i % 9);
    const std::string text =
        print(datum, i % 3 == 0 ? PrintStyle::Pretty : PrintStyle::Write, i % 2 == 0);
    const Value back = i % 10 == 0 ? read_gerbil(trickle(text, 1)) : parse_gerbil(text);
    ASSERT_TRUE(values_equal(datum, back)) << text << " became " << print(back);
  }
}

}  // namespace
}  // namespace jird
