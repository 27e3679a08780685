#include "frontend/reader.h"

#include <algorithm>
#include <unordered_map>

#include "frontend/ast.h"
#include "runtime/data/elements.h"
#include "runtime/io/lexer.h"
#include "runtime/io/notation.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr SourceError<> kBinaryFile{"binary-file", "this is not a text file: it holds a zero byte"};
constexpr SourceError<> kNotUtf8{"not-utf8", "this file is not valid UTF-8"};
constexpr SourceError<std::string_view> kBadToken{"bad-token", "{}"};
constexpr SourceError<std::string_view> kUnclosedParen{"unclosed-paren", "this {} is never closed"};
constexpr SourceError<std::string_view> kExtraParen{"extra-paren", "this {} closes nothing"};
constexpr SourceError<char, char> kWrongCloser{"wrong-closer", "expected `{}`, but got `{}`"};
constexpr SourceError<std::string_view> kMissingDatum{"missing-datum",
                                                      "expected a datum after `{}`"};
constexpr SourceError<> kMisplacedDot{"misplaced-dot",
                                      "a dot must stand in a list, between its last two items"};
constexpr SourceError<> kNotAByte{"not-a-byte",
                                  "a bytevector holds only exact integers from 0 to 255"};
constexpr SourceError<std::string_view> kBadElement{"bad-element", "{}"};
constexpr SourceError<> kCycleInBox{"cycle-in-box", "a literal box cannot be part of a cycle"};
constexpr SourceError<std::string_view> kUnknownLabel{"unknown-label",
                                                      "`{}` refers to no earlier datum label"};
constexpr SourceError<> kEmptyLabel{"empty-label", "this label stands for nothing but itself"};
constexpr SourceError<uint32_t> kDataTooDeep{"too-deep", "this is nested more than {} levels deep"};

bool is_opener(TokenKind kind) {
  return kind == TokenKind::Open || kind == TokenKind::OpenVector ||
         kind == TokenKind::OpenBytevector;
}

size_t skip_interpreter_line(std::string_view text) {
  if (!text.starts_with("#!/") && !text.starts_with("#! ")) return 0;
  return std::min(text.find_first_of("\r\n"), text.size());
}

constexpr std::string_view kLanguageMark = "#lang ";
// In this language, square brackets are parentheses.
constexpr std::string_view kPolydactyl = ":gerbil/polydactyl";

class Reader {
 public:
  Reader(const SourceFile& file, LexerState state, Vm* vm, SyntaxStore& store,
         Diagnostics& diagnostics)
      : file_(file),
        vm_(vm),
        store_(store),
        diagnostics_(diagnostics),
        lexer_(vm, file.text, skip_interpreter_line(file.text), state) {}

  std::optional<std::vector<Syntax*>> read() {
    const size_t errors_before = diagnostics_.error_count();
    if (!check_encoding()) return std::nullopt;
    if (lexer_.state().dialect == Dialect::Gerbil) read_language_mark();
    while (step(lexer_.next())) {
      if (diagnostics_.error_count() > errors_before + Diagnostics::kMaxShown) break;
    }
    if (diagnostics_.error_count() > errors_before) return std::nullopt;
    return std::move(items_);
  }

 private:
  // An opening parenthesis, or a prefix that waits for its datum.
  struct Frame {
    Token token;
    size_t first_item;
    uint32_t label = 0;
    Span dot = {};
    size_t items_before_dot = 0;
  };

  [[nodiscard]] Span span(size_t begin, size_t end) const {
    return {static_cast<uint32_t>(file_.first_offset + begin),
            static_cast<uint32_t>(file_.first_offset + end)};
  }
  [[nodiscard]] Span span(const Token& token) const { return span(token.begin, token.end); }
  [[nodiscard]] std::string_view text(const Token& token) const {
    return std::string_view(file_.text).substr(token.begin, token.end - token.begin);
  }

  bool check_encoding() {
    const size_t valid = valid_utf8_prefix_size(file_.text);
    if (const size_t zero = file_.text.find('\0'); zero != std::string::npos) {
      diagnostics_.report(kBinaryFile, span(zero, zero + 1));
      return false;
    }
    if (valid < file_.text.size()) diagnostics_.report(kNotUtf8, span(valid, valid + 1));
    return valid == file_.text.size();
  }

  void read_language_mark() {
    const size_t begin = lexer_.position() == 0 ? 0 : lexer_.position() + 1;
    if (begin > file_.text.size() ||
        !std::string_view(file_.text).substr(begin).starts_with(kLanguageMark))
      return;
    const size_t end = begin + kLanguageMark.size();
    deliver(store_.atom(intern_keyword(vm_, "prelude"), {span(begin, end - 1)}));
    lexer_ = Lexer(vm_, file_.text, end, lexer_.state());
    has_plain_brackets_ = text(Lexer(vm_, file_.text, end, lexer_.state()).next()) == kPolydactyl;
  }

  // Returns whether to go on.
  bool step(const Token& token) {
    switch (token.kind) {
      case TokenKind::End:
      case TokenKind::NeedInput:
        report_unfinished();
        return false;
      case TokenKind::Error:
        diagnostics_.report(kBadToken, span(token), token.message);
        // It may have swallowed parentheses, so that their count means nothing.
        saw_bad_token_ = true;
        deliver(store_.atom(JIRD_VOID, {span(token)}));
        return true;
      case TokenKind::Atom:
        deliver(store_.atom(token.value, {span(token)}));
        return true;
      case TokenKind::Close:
        return close(token);
      case TokenKind::Dot:
        dot(token);
        return true;
      case TokenKind::LabelReference:
        refer_to_label(token);
        return true;
      default:
        return open(token);
    }
  }

  bool open(const Token& token) {
    if (frames_.size() == ast::kMaxDepth) {
      diagnostics_.report(kDataTooDeep, span(token), ast::kMaxDepth);
      return false;
    }
    frames_.push_back({token, items_.size()});
    if (token.kind == TokenKind::LabelDefinition) {
      frames_.back().label = labels_[token.value] = store_.new_label();
    } else if (token.kind == TokenKind::Open && token.value != JIRD_VOID &&
               !(has_plain_brackets_ && text(token) == "[")) {
      items_.push_back(store_.atom(token.value, {span(token)}));
    } else if (token.kind == TokenKind::Box) {
      ++open_boxes_;
    }
    return true;
  }

  void refer_to_label(const Token& token) {
    const auto found = labels_.find(token.value);
    if (found == labels_.end()) {
      diagnostics_.report(kUnknownLabel, span(token), text(token));
      deliver(store_.atom(JIRD_VOID, {span(token)}));
      return;
    }
    Syntax* datum = store_.refer_to_label(found->second, span(token));
    // A box is an atom, whose value is made as soon as it is read.
    has_cycle_ = has_cycle_ || datum->kind() == Syntax::Kind::Cycle;
    if (open_boxes_ != 0 && has_cycle_) {
      diagnostics_.report(kCycleInBox, span(token));
      datum = store_.atom(JIRD_VOID, {span(token)});
    }
    deliver(datum);
  }

  void dot(const Token& token) {
    Frame* list = frames_.empty() ? nullptr : &frames_.back();
    if (list == nullptr || list->token.kind != TokenKind::Open || list->dot ||
        list->first_item == items_.size()) {
      diagnostics_.report(kMisplacedDot, span(token));
      return;
    }
    list->dot = span(token);
    list->items_before_dot = items_.size();
  }

  bool close(const Token& token) {
    if (frames_.empty()) {
      if (!saw_bad_token_)
        diagnostics_.report(kExtraParen, span(token), bracket_name(text(token)[0]));
      return true;
    }
    const Frame frame = frames_.back();
    if (!is_opener(frame.token.kind)) {
      diagnostics_.report(kMissingDatum, span(frame.token), text(frame.token));
      return false;
    }
    if (const char opener = text(frame.token).back(); text(token)[0] != closer_of(opener)) {
      if (saw_bad_token_) return false;
      diagnostics_.report(kWrongCloser, span(token), closer_of(opener), text(token)[0])
          .label(span(frame.token), "to close this");
      return false;
    }
    frames_.pop_back();
    const Span whole = span(frame.token.begin, token.end);
    Syntax* datum = frame.token.kind == TokenKind::OpenBytevector ? numeric_vector(frame, whole)
                                                                  : list(frame, whole);
    items_.resize(frame.first_item);
    deliver(frame.token.kind == TokenKind::OpenVector ? store_.vector(datum, {whole}) : datum);
    return true;
  }

  Syntax* list(const Frame& frame, Span whole) {
    size_t end = items_.size();
    const bool is_dotted = frame.dot && end == frame.items_before_dot + 1;
    if (frame.dot && !is_dotted) diagnostics_.report(kMisplacedDot, frame.dot);
    Syntax* rest = is_dotted ? items_[--end] : store_.null({whole});
    return store_.list(SyntaxList(items_).first(end).subspan(frame.first_item), rest, {whole});
  }

  Syntax* numeric_vector(const Frame& frame, Span whole) {
    const ElementType& type = element_type(frame.token.value);
    const SyntaxList items = SyntaxList(items_).subspan(frame.first_item);
    const Value vector = allocate_bytes(vm_, type.kind, items.size() * type.size());
    for (size_t i = 0; i < items.size(); ++i) {
      size_t fuel = items[i]->kind() == Syntax::Kind::Atom ? 1 : 0;
      const Value item = store_.to_value(items[i], fuel);
      if (type.admits(item)) {
        type.store(vector, i, item);
        continue;
      }
      if (type.kind == JIRD_BYTEVECTOR) {
        diagnostics_.report(kNotAByte, items[i]->span());
      } else {
        diagnostics_.report(kBadElement, items[i]->span(), type.requirement());
      }
      break;
    }
    return store_.atom(vector, {whole});
  }

  // Hands a complete datum to the prefixes before it, and then to its list.
  void deliver(Syntax* datum) {
    while (datum != nullptr && !frames_.empty() && !is_opener(frames_.back().token.kind)) {
      datum = apply_prefix(frames_.back(), datum);
      frames_.pop_back();
    }
    if (datum != nullptr) items_.push_back(datum);
    if (frames_.empty() && !labels_.empty()) {
      labels_ = {};
      has_cycle_ = false;
    }
  }

  Syntax* apply_prefix(const Frame& prefix, Syntax* datum) {
    if (prefix.token.kind == TokenKind::DatumComment) return nullptr;
    const Source whole{span(prefix.token.begin, lexer_.position())};
    if (prefix.token.kind == TokenKind::Abbreviation) {
      Syntax* keyword = store_.atom(prefix.token.value, {span(prefix.token)});
      return store_.pair(keyword, store_.pair(datum, store_.null(whole), whole), whole);
    }
    if (prefix.token.kind == TokenKind::Box) {
      --open_boxes_;
      size_t fuel = SIZE_MAX;
      return store_.atom(make_object(vm_, JIRD_BOX, {store_.to_value(datum, fuel)}), whole);
    }
    if (!store_.define_label(prefix.label, datum)) diagnostics_.report(kEmptyLabel, whole.span);
    return datum;
  }

  void report_unfinished() {
    if (frames_.empty() || saw_bad_token_) return;
    for (const Frame& frame : frames_) {
      if (!is_opener(frame.token.kind)) continue;
      Diagnostic& error = diagnostics_.report(kUnclosedParen, span(frame.token),
                                              bracket_name(text(frame.token).back()));
      const size_t suspect = find_outdented_list(frame.token.begin);
      if (suspect != frame.token.begin) {
        error.label(
            span(suspect, suspect + 1),
            "the indentation suggests that this list is the one that lacks its `" +
                std::string(1, closer_of(file_.text[suspect] == '#' ? '(' : file_.text[suspect])) +
                '`');
      }
      return;
    }
    diagnostics_.report(kMissingDatum, span(frames_.back().token), text(frames_.back().token));
  }

  // The first list from `start` with an item that is no further right than its own parenthesis.
  [[nodiscard]] size_t find_outdented_list(size_t start) const {
    struct Opener {
      size_t offset;
      size_t column;
    };
    std::vector<Opener> open;
    auto line = file_.line_starts.begin();
    Lexer lexer(vm_, file_.text, start, {.dialect = lexer_.state().dialect});
    for (Token token = lexer.next(); token.kind != TokenKind::End; token = lexer.next()) {
      while (line + 1 != file_.line_starts.end() && line[1] <= token.begin) ++line;
      const size_t column = token.begin - *line;
      if (token.kind == TokenKind::Close) {
        open.pop_back();
      } else if (!open.empty() && column <= open.back().column) {
        return open.back().offset;
      } else if (is_opener(token.kind)) {
        open.push_back({token.begin, column});
      }
    }
    return start;
  }

  const SourceFile& file_;
  Vm* vm_;
  SyntaxStore& store_;
  Diagnostics& diagnostics_;
  Lexer lexer_;
  std::vector<Frame> frames_;
  std::vector<Syntax*> items_;  // of the file, and then of each open list
  std::unordered_map<Value, uint32_t> labels_;
  size_t open_boxes_ = 0;
  bool has_cycle_ = false;  // in the current top-level datum
  bool has_plain_brackets_ = false;
  bool saw_bad_token_ = false;
};

}  // namespace

std::optional<std::vector<Syntax*>> read_syntax(const SourceFile& file, bool fold_case, Vm* vm,
                                                SyntaxStore& store, Diagnostics& diagnostics,
                                                Dialect dialect) {
  return Reader(file, {.fold_case = fold_case, .dialect = dialect}, vm, store, diagnostics).read();
}

}  // namespace jird
