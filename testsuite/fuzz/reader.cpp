// The compiler's reader, `read`, and the lexer that they share, in both dialects.
#include <fmt/core.h>

#include <algorithm>

#include "runtime/data/elements.h"
#include "runtime/io/lexer.h"
#include "runtime/io/notation.h"
#include "runtime/io/printer.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"
#include "runtime/text/utf8.h"
#include "testsuite/fuzz/reading.h"

#define JIRD_ROWS "runtime/prims/objects.def"
#include "runtime/prim_bodies.h"

namespace jird::fuzz {
namespace {

std::string written(Vm* vm, Value datum, Dialect dialect) {
  return print_to_string(vm, datum, PrintStyle::WriteShared, SIZE_MAX, {dialect}) + '\n';
}

// The lexer gets `step` more bytes whenever it asks for some.
std::string tokens_of(Vm* vm, std::string_view text, Dialect dialect, size_t step) {
  std::string tokens;
  size_t known = std::min(step, text.size());
  for (Lexer lexer(vm, text.substr(0, known), 0, {.dialect = dialect}, known < text.size());;) {
    const Token token = lexer.next();
    if (token.kind == TokenKind::End) return tokens;
    if (token.kind == TokenKind::NeedInput) {
      known = std::min(known + step, text.size());
      lexer = {vm, text.substr(0, known), lexer.position(), lexer.state(), known < text.size()};
    } else {
      tokens += fmt::format("{}@{}-{} ", static_cast<int>(token.kind), token.begin, token.end);
    }
  }
}

// These two give the data as `write-shared` prints them, or nothing after an error.
std::optional<std::string> read_as_port(Vm* vm, std::string_view text, Dialect dialect) {
  const Value port = jird_open_input_string(vm, make_string(vm, text));
  const auto read = dialect == Dialect::Gerbil ? jird_read_gerbil_datum : jird_read_datum;
  std::string data;
  for (Value progress = JIRD_FALSE;;) {
    const Value datum = read(vm, port, progress);
    if (datum == JIRD_FAILED) return std::nullopt;
    if (datum == JIRD_EOF) return data;
    progress = jird_suspended_p(vm, datum) == JIRD_TRUE ? datum : JIRD_FALSE;
    if (progress == JIRD_FALSE) data += written(vm, datum, dialect);
  }
}

std::optional<std::string> read_as_source(Reading& reading, std::string_view text,
                                          Dialect dialect) {
  const auto forms = reading.read(text, dialect);
  expect(forms.has_value() == (reading.diagnostics.error_count() == 0), "a failure is reported");
  if (!forms) return std::nullopt;
  std::string data;
  for (Syntax* form : *forms) {
    size_t fuel = SIZE_MAX;
    const Value datum = reading.store.to_value(form, fuel);
    // To a caller of `read`, this is the end.
    if (datum == JIRD_EOF) break;
    data += written(reading.vm, datum, dialect);
  }
  return data;
}

// A port replaces bad bytes, and only a source file has a mark or a special first line.
bool is_same_for_both(std::string_view text) {
  const auto starts_it = [&](std::string_view start) { return text.starts_with(start); };
  return is_valid_utf8(text) && text.find("#!eof") == std::string_view::npos &&
         std::ranges::none_of(std::array{"\xEF\xBB\xBF", "#!/", "#! ", "#lang "}, starts_it);
}

void fuzz_reader(std::string_view text) {
  for (const Dialect dialect : {Dialect::R7rs, Dialect::Gerbil}) {
    Reading reading;
    expect_same(tokens_of(reading.vm, text, dialect, text.size()),
                tokens_of(reading.vm, text, dialect, 1 + text.size() % 3),
                "the tokens are the same if the text comes in pieces");

    const std::optional<std::string> source = read_as_source(reading, text, dialect);
    const bool has_box_in_cycle =
        std::ranges::count(reading.diagnostics.pending(), "cycle-in-box", &Diagnostic::name) != 0;
    const std::string errors = reading.diagnostics.take();
    const std::optional<std::string> data = read_as_port(reading.vm, text, dialect);
    if (is_same_for_both(text) && !has_box_in_cycle) {
      expect_same(source.value_or(data ? errors : ""), data.value_or(source ? "an error" : ""),
                  "the compiler and `read` agree");
    }
    if (data) {
      expect_same(*data, read_as_port(reading.vm, *data, dialect).value_or("an error"),
                  "what was read prints and reads back the same");
    }
  }
}

Words reader_words() {
  Words words{"#0=",     "#0#",        "#1=",      "#1#",         "#;",          "#|",
              "|#",      "#&",         "#:",       "#<<E\n",      "\nE\n",       ".",
              "|a b|:",  "\"\\x41;\"", "\"\\\n\"", "#\\x3bb",     "#\\u03bb",    "#()",
              "[]",      "{}",         "#e1.5e3",  "#i1/3",       "#x-Ff",       "1@2",
              "+inf.0i", "-nan.0",     "#lang a",  "#!fold-case", "#!/bin/sh\n", "\xCE\xA3"};
  for (const NamedChar& named : kNamedChars) words.push_back(fmt::format("#\\{}", named.name));
  for (const NamedConstant& named : kNamedConstants) words.emplace_back(named.name);
  for (const Abbreviation& each : kAbbreviations) words.emplace_back(each.prefix);
  for (const ElementType& type : kElementTypes) words.push_back(fmt::format("#{}(1)", type.name));
  return words;
}

}  // namespace

const Target kReader{"reader", fuzz_reader, reader_words, 60};

}  // namespace jird::fuzz
