#include <random>
#include <vector>

#include "runtime/classes/record_type.h"
#include "runtime/data/equal.h"
#include "runtime/text/utf8.h"
#include "testsuite/unit/io/fixture.h"

namespace jird {
namespace {

class ReadWriteTest : public IoTest {
 protected:
  std::string read_all(Value port) {
    return show_all([&] { return read(port); });
  }

  size_t below(size_t bound) { return random_() % bound; }

  uint32_t random_char() {
    constexpr std::string_view kAwkward = "+-.0123eif/#|\\\"';() \n\r\t@";
    if (below(2) == 0) return kAwkward[below(kAwkward.size())];
    const uint32_t code = below(below(2) == 0 ? 0x100 : kMaxCodePoint);
    return is_scalar_value(code) ? code : 0xFEFF;
  }

  std::string random_text() {
    std::string text;
    for (size_t i = below(5); i > 0; --i) append_utf8(text, random_char());
    return text;
  }

  Value random_atom() {
    switch (below(7)) {
      case 0:
        return jird_fixnum(static_cast<int64_t>(random_()) >> 4);
      case 1:
        return jird_flonum(vm, static_cast<double>(below(100000)) / 7);
      case 2:
        return jird_char(random_char());
      case 3:
        return string(random_text());
      case 4:
        return copy_to_bytevector(vm, random_text());
      case 5:
        return JIRD_NULL;
      default:
        return intern(vm, random_text());
    }
  }

  // Pairs and vectors that point at each other freely.
  Value random_graph() {
    std::vector<Value> nodes(1 + below(8));
    for (Value& node : nodes)
      node = below(3) == 0 ? allocate_vector(vm, below(4)) : make_pair(vm, JIRD_NULL, JIRD_NULL);
    for (const Value node : nodes) {
      for (Value& slot : jird_is_pair(node) ? std::span(&JIRD_CAR(node), 2) : vector_items(node)) {
        slot = below(2) == 0 ? nodes[below(nodes.size())] : random_atom();
      }
    }
    return nodes[0];
  }

 private:
  std::mt19937_64 random_{7};
};

TEST_F(ReadWriteTest, WhatIsWrittenReadsBack) {
  for (int i = 0; i < 3000; ++i) {
    const Value datum = random_graph();
    ASSERT_TRUE(values_equal(parse(show(datum)), datum)) << show(datum);
    const std::string shared = show(datum, PrintStyle::WriteShared);
    ASSERT_EQ(show(parse(shared), PrintStyle::WriteShared), shared);
  }
}

TEST_F(ReadWriteTest, InputMayBeSplitAnywhere) {
  const std::string_view text =
      "\xEF\xBB\xBF(λ . \"a\\\"\\\\\r\n€\") ; é\r\n#|a#||#||# #!fold-case ABC #10=#(#10# ,@x ,y) "
      "#u8(1 255) #;(no) #\\😀 #\\( |b c| -15e-1\n) #true";
  const std::string expected =
      "(λ . \"a\\\"\\\\\\n€\") abc #0=#(#0# (unquote-splicing x) (unquote y)) #u8(1 255) #\\😀 "
      "#\\( "
      "|b c| -1.5 line 4: unexpected closing parenthesis #t ";
  EXPECT_EQ(read_all(jird_open_input_string(vm, string(text.substr(3)))), expected);
  for (size_t piece = 1; piece <= text.size(); ++piece) {
    ASSERT_EQ(read_all(trickle(text, piece)), expected) << piece;
  }
}

// Searching each token again from its start would take minutes.
TEST_F(ReadWriteTest, LongTokensInSmallPiecesTakeLinearTime) {
  const std::string filler(4 << 20, 'x');
  const Value port =
      trickle(";" + filler + "\n#|" + filler + "|#\"" + filler + "\" " + filler, 128);
  EXPECT_EQ(string_size(read(port)), filler.size());
  EXPECT_EQ(string_size(symbol_name(read(port))), filler.size());
}

TEST_F(ReadWriteTest, NestsAMillionDeep) {
  const std::string text = std::string(1'000'000, '(') + std::string(1'000'000, ')');
  EXPECT_TRUE(show(parse(text)) == text);
}

TEST_F(ReadWriteTest, ErrorsGiveLineAndCause) {
  EXPECT_EQ(show(parse("\n(a\n(b)\n")), "line 2: unclosed parenthesis");
  EXPECT_EQ(jird_read_error_p(vm, vm->failure), JIRD_TRUE);
  EXPECT_EQ(show(parse("(. a)")), "line 1: unexpected dot");
  EXPECT_EQ(show(parse("#(a . b)")), "line 1: unexpected dot");
  EXPECT_EQ(show(parse("(a . b\nc)")), "line 2: more than one datum after a dot");
  EXPECT_EQ(show(parse("(a .)")), "line 1: expected a datum before the closing parenthesis");
  EXPECT_EQ(show(parse("'")), "line 1: the input ends where a datum must follow");
  EXPECT_EQ(show(parse("#u8(-1)")), "line 1: a bytevector holds exact integers from 0 to 255");
  EXPECT_EQ(show(parse("#;#1=a #1#")), "line 1: undefined datum label: \"#1#\"");
  EXPECT_EQ(show(parse("#0=#1=#0#")), "line 1: a datum label refers to nothing but itself");
  EXPECT_EQ(show(parse("#\\foo")), "line 1: unknown character name: \"#\\\\foo\"");
}

TEST_F(ReadWriteTest, StylesDifferInWhatTheyLabel) {
  const Value shared = parse("(#0=(\"a\") #0#)");
  EXPECT_EQ(show(shared), "((\"a\") (\"a\"))");
  EXPECT_EQ(show(shared, PrintStyle::WriteShared), "(#0=(\"a\") #0#)");
  const Value lasso = parse("(#5=(s) #5# . #1=(\"x\" . #1#))");
  EXPECT_EQ(show(lasso, PrintStyle::Display), "((s) (s) . #0=(x . #0#))");
  EXPECT_TRUE(show(lasso, PrintStyle::WriteSimple).ends_with("..."));
  EXPECT_EQ(show(parse("#0=(#1=#0# '#1#)")), "#0=(#0# (quote #0#))");
}

TEST_F(ReadWriteTest, PrintsWhatCannotBeRead) {
  const Value type = make_record_type(vm, intern(vm, "<point>"), parse("(x y)"));
  const Value record =
      make_object(vm, JIRD_RECORD, {type, JIRD_VOID, JIRD_EOF}) - JIRD_TAG_OBJECT + JIRD_TAG_RECORD;
  EXPECT_EQ(show(record), "#<point x: #!void y: #!eof>");
  JIRD_WORDS(record, JIRD_TAG_RECORD)[3] = record;
  EXPECT_EQ(show(record), "#0=#<point x: #!void y: #0#>");
  EXPECT_EQ(show(jird_make_error(vm, string("bad"), parse("(1 (2))")), PrintStyle::Display),
            "#<error \"bad\" 1 (2)>");
  EXPECT_EQ(show(jird_open_output_bytevector(vm)), "#<binary-output-port>");
}

TEST_F(ReadWriteTest, ALimitCutsBetweenCharacters) {
  EXPECT_EQ(print_to_string(vm, string("aλλ"), PrintStyle::Display, 4), "aλ...");
  EXPECT_EQ(print_to_string(vm, string("aλλ"), PrintStyle::Display, 5), "aλλ");
  Value doubling = JIRD_NULL;
  for (int i = 0; i < 100; ++i) doubling = make_pair(vm, doubling, doubling);
  EXPECT_EQ(print_to_string(vm, doubling, PrintStyle::Write, 3), "(((...");
}

}  // namespace
}  // namespace jird
