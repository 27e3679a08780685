// The lexical syntax of R7RS and of Gerbil, for both `read` and the compiler's reader.
#pragma once

#include <cstddef>
#include <cstdint>
#include <optional>
#include <string>
#include <string_view>

#include "runtime/io/dialect.h"
#include "runtime/runtime.h"

namespace jird {

enum class TokenKind : uint8_t {
  End,
  NeedInput,  // only when the text may continue
  Error,
  Atom,  // a value that holds no others
  Open,  // ( [ or {; for the last two, the value is the symbol that heads the list
  OpenVector,
  OpenBytevector,  // or another numeric vector; the value is an index in `kElementTypes`
  Close,
  Dot,
  Abbreviation,     // ' and the like; the value is the symbol that it stands for
  Box,              // #&
  DatumComment,     // #;
  LabelDefinition,  // #1=; the value is the label, a fixnum
  LabelReference,   // #1#; likewise
};

struct Token {
  TokenKind kind;
  // Offsets in the text. An error spans what is wrong, or the opener of what is unterminated.
  size_t begin;
  size_t end;
  Value value = JIRD_VOID;
  const char* message = nullptr;  // of an error; it does not quote the text
};

// What one lexer hands to the next, when the text arrives in pieces.
struct LexerState {
  bool fold_case = false;
  // After NeedInput: how far the search for the end of the pending token or comment has come, so
  // that a long one is not searched again.
  size_t searched = 0;
  size_t comment_depth = 0;
  Dialect dialect = Dialect::R7rs;
};

// Skips whitespace, line and block comments, #!fold-case and #!no-fold-case.
class Lexer {
 public:
  Lexer(Vm* vm, std::string_view text, size_t position = 0, LexerState state = {},
        bool may_continue = false)
      : vm_(vm), text_(text), position_(position), state_(state), may_continue_(may_continue) {}

  // After an error, goes on behind the faulty token. After NeedInput, make a new lexer with
  // `state()`, and a text that continues the bytes from `position()`.
  Token next();

  [[nodiscard]] size_t position() const { return position_; }
  [[nodiscard]] const LexerState& state() const { return state_; }

 private:
  // These give nothing for a comment or a directive.
  std::optional<Token> hash_syntax();
  std::optional<Token> hash_word();
  std::optional<Token> line_comment();
  std::optional<Token> block_comment();
  std::optional<Token> skip_comment(size_t end);

  Token bracket();
  Token abbreviation();
  Token word();
  Token symbol(size_t end);
  Token number(size_t end, Value value);
  Token character();
  Token label();
  Token quoted(size_t open);
  Token here_string();

  [[nodiscard]] bool is_gerbil() const { return state_.dialect == Dialect::Gerbil; }
  size_t resume_search(size_t skip);
  size_t find_delimiter(size_t skip);
  [[nodiscard]] std::string_view text_to(size_t end) const;
  [[nodiscard]] bool is_cut_short(size_t offset) const;
  Token need_input(size_t searched_to);
  Token take(TokenKind kind, size_t end, Value value = JIRD_VOID);
  Token take_name(size_t end, std::string_view name, bool is_keyword);
  Token reject(size_t end, const char* message);
  Token unterminated(size_t opener_size, const char* message);
  std::optional<Token> reject_odd_bytes(size_t end);
  [[nodiscard]] std::optional<Token> encoding_error(size_t begin, size_t end) const;

  Vm* vm_;
  std::string_view text_;
  size_t position_;
  LexerState state_;
  bool may_continue_;
};

}  // namespace jird
