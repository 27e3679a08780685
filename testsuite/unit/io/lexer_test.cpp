#include "runtime/io/lexer.h"

#include "testsuite/unit/io/fixture.h"

namespace jird {
namespace {

using namespace std::string_view_literals;

class LexerTest : public IoTest {
 protected:
  std::string atom(std::string_view text) {
    const Token token = Lexer(vm, text).next();
    EXPECT_EQ(token.kind, TokenKind::Atom) << text;
    EXPECT_EQ(token.end, text.size()) << text;
    return show(token.value);
  }

  std::string first_error(std::string_view text) {
    Lexer lexer(vm, text);
    Token token = lexer.next();
    while (token.kind != TokenKind::Error && token.kind != TokenKind::End) token = lexer.next();
    if (token.kind == TokenKind::End) return "none";
    return std::to_string(token.begin) + '-' + std::to_string(token.end) + ' ' + token.message;
  }
};

TEST_F(LexerTest, GivesKindsAndSpans) {
  using enum TokenKind;
  const std::string_view text = "(a . #(\f#u8( ,@ #; ;x\r#|a#|b|#|#'#12=#12#)";
  const std::pair<TokenKind, std::string_view> expected[] = {{Open, "("},
                                                             {Atom, "a"},
                                                             {Dot, "."},
                                                             {OpenVector, "#("},
                                                             {OpenBytevector, "#u8("},
                                                             {Abbreviation, ",@"},
                                                             {DatumComment, "#;"},
                                                             {Abbreviation, "'"},
                                                             {LabelDefinition, "#12="},
                                                             {LabelReference, "#12#"},
                                                             {Close, ")"},
                                                             {End, ""}};
  Lexer lexer(vm, text);
  for (const auto& [kind, spelling] : expected) {
    const Token token = lexer.next();
    EXPECT_EQ(token.kind, kind) << spelling;
    EXPECT_EQ(text.substr(token.begin, token.end - token.begin), spelling);
  }
}

TEST_F(LexerTest, DecodesAtoms) {
  EXPECT_EQ(atom("#TRUE"), "#t");
  EXPECT_EQ(atom("#x-1F"), "-31");
  EXPECT_EQ(atom("#\\x"), "#\\x");
  EXPECT_EQ(atom("#\\x3bb"), "#\\λ");
  EXPECT_EQ(atom("#\\("), "#\\(");
  EXPECT_EQ(atom("#\\ "), "#\\space");
  EXPECT_EQ(atom("..."), "...");
  EXPECT_EQ(atom("1+"), "1+");
  EXPECT_EQ(atom("|a\\x20;\\||"), "|a \\||");
  EXPECT_EQ(atom("\"a\r\nb\\ \r\n\t c\\x41;\""), "\"a\\nbcA\"");
}

TEST_F(LexerTest, FoldsCaseOnRequest) {
  EXPECT_EQ(atom("#!fold-case Maß"), "mass");
  EXPECT_EQ(atom("#!fold-case |A|"), "A");
  EXPECT_EQ(atom("#!fold-case #\\A"), "#\\A");
  EXPECT_EQ(atom("#!fold-case #\\TAB"), "#\\tab");
  EXPECT_EQ(atom("#!fold-case #!no-fold-case A"), "A");
}

TEST_F(LexerTest, ErrorsPointAtTheirCause) {
  EXPECT_EQ(first_error("a \"bc\\\""), "2-3 unterminated string");
  EXPECT_EQ(first_error("a \"bc\\"), "2-3 unterminated string");
  EXPECT_EQ(first_error(" #| #| |#"), "1-3 unterminated block comment");
  EXPECT_EQ(first_error("\"a\\qb\""), "2-4 unknown escape sequence");
  EXPECT_EQ(first_error("\"\\x41\""), "1-5 a hex escape must end with a semicolon");
  EXPECT_EQ(first_error("\"\\xD800;\""), "1-8 invalid character code");
  EXPECT_EQ(first_error("#\\x110000"), "0-9 invalid character code");
  EXPECT_EQ(first_error("#\\spice"), "0-7 unknown character name");
  EXPECT_EQ(first_error("#\\"), "0-2 expected a character after #\\");
  EXPECT_EQ(first_error("ab\xFF"), "2-3 invalid UTF-8");
  EXPECT_EQ(first_error("; \xC3"), "2-3 invalid UTF-8");
  EXPECT_EQ(first_error("\"a\0\""sv), "2-3 unexpected NUL byte");
  EXPECT_EQ(first_error("a\x01"), "1-2 unexpected control character");
  EXPECT_EQ(first_error("a[0]"), "1-2 brackets and braces are reserved; use parentheses");
  EXPECT_EQ(first_error("#xZ"), "0-3 invalid number");
  EXPECT_EQ(first_error("#"), "0-1 unknown # syntax");
  EXPECT_EQ(first_error("#12"), "0-3 expected = or # after a datum label");
}

TEST_F(LexerTest, WaitsOnlyWhereATokenMayContinue) {
  for (const std::string_view text : {"", "ab", "\"ab", ",", "#", "#\\a", "; x", "#|x|", "#1"}) {
    EXPECT_EQ(Lexer(vm, text, 0, {}, true).next().kind, TokenKind::NeedInput) << text;
  }
  for (const std::string_view text : {")", "\"ab\"", "'", "#1#"}) {
    EXPECT_EQ(Lexer(vm, text, 0, {}, true).next().end, text.size()) << text;
  }
}

}  // namespace
}  // namespace jird
