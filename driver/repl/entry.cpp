#include "driver/repl/entry.h"

namespace jird {

// A faulty token counts as an atom, so that the reader reports it with the rest of its form.
void Entry::add_line(std::string_view line) {
  text_ += line;
  Lexer lexer(vm_, text_, position_, state_, true);
  for (TokenKind kind = lexer.next().kind; kind != TokenKind::NeedInput; kind = lexer.next().kind) {
    if (kind == TokenKind::Open || kind == TokenKind::OpenVector ||
        kind == TokenKind::OpenBytevector) {
      ++depth_;
    }
    if (kind == TokenKind::Close && depth_ != 0) --depth_;
    awaits_datum_ = kind == TokenKind::Abbreviation || kind == TokenKind::Box ||
                    kind == TokenKind::DatumComment || kind == TokenKind::LabelDefinition;
  }
  position_ = lexer.position();
  state_ = lexer.state();
}

}  // namespace jird
