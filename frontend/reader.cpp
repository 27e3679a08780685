#include "frontend/reader.h"

#include <unordered_map>

#include "frontend/ast.h"
#include "runtime/io/lexer.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr SourceError<> kBinaryFile{"binary-file", "this is not a text file: it holds a zero byte"};
constexpr SourceError<> kNotUtf8{"not-utf8", "this file is not valid UTF-8"};
constexpr SourceError<std::string_view> kBadToken{"bad-token", "{}"};
constexpr SourceError<> kUnclosedParen{"unclosed-paren", "this parenthesis is never closed"};
constexpr SourceError<> kExtraParen{"extra-paren", "this parenthesis closes nothing"};
constexpr SourceError<std::string_view> kMissingDatum{"missing-datum",
                                                      "expected a datum after `{}`"};
constexpr SourceError<> kMisplacedDot{"misplaced-dot",
                                      "a dot must stand in a list, between its last two items"};
constexpr SourceError<> kNotAByte{"not-a-byte",
                                  "a bytevector holds only exact integers from 0 to 255"};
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
  return std::min(text.find('\n'), text.size());
}

class Reader {
 public:
  Reader(const SourceFile& file, bool fold_case, Vm* vm, SyntaxStore& store,
         Diagnostics& diagnostics)
      : file_(file),
        vm_(vm),
        store_(store),
        diagnostics_(diagnostics),
        lexer_(vm, file.text, skip_interpreter_line(file.text), {.fold_case = fold_case}) {}

  std::optional<std::vector<Syntax*>> read() {
    const size_t errors_before = diagnostics_.error_count();
    if (!check_encoding()) return std::nullopt;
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
    }
    return true;
  }

  void refer_to_label(const Token& token) {
    const auto found = labels_.find(token.value);
    if (found == labels_.end()) {
      diagnostics_.report(kUnknownLabel, span(token), text(token));
      deliver(store_.atom(JIRD_VOID, {span(token)}));
    } else {
      deliver(store_.refer_to_label(found->second, span(token)));
    }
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
      if (!saw_bad_token_) diagnostics_.report(kExtraParen, span(token));
      return true;
    }
    const Frame frame = frames_.back();
    if (!is_opener(frame.token.kind)) {
      diagnostics_.report(kMissingDatum, span(frame.token), text(frame.token));
      return false;
    }
    frames_.pop_back();
    const Span whole = span(frame.token.begin, token.end);
    Syntax* datum = frame.token.kind == TokenKind::OpenBytevector ? bytevector(frame, whole)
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

  Syntax* bytevector(const Frame& frame, Span whole) {
    const SyntaxList items = SyntaxList(items_).subspan(frame.first_item);
    const Value bytes = allocate_bytes(vm_, JIRD_BYTEVECTOR, items.size());
    for (size_t i = 0; i < items.size(); ++i) {
      size_t fuel = items[i]->kind() == Syntax::Kind::Atom ? 1 : 0;
      const Value item = store_.to_value(items[i], fuel);
      if (!jird_is_fixnum(item) || item > jird_fixnum(UINT8_MAX)) {
        diagnostics_.report(kNotAByte, items[i]->span());
        break;
      }
      jird_bytes(bytes)[i] = jird_fixnum_value(item);
    }
    return store_.atom(bytes, {whole});
  }

  // Hands a complete datum to the prefixes before it, and then to its list.
  void deliver(Syntax* datum) {
    while (datum != nullptr && !frames_.empty() && !is_opener(frames_.back().token.kind)) {
      datum = apply_prefix(frames_.back(), datum);
      frames_.pop_back();
    }
    if (datum != nullptr) items_.push_back(datum);
    if (frames_.empty() && !labels_.empty()) labels_ = {};
  }

  Syntax* apply_prefix(const Frame& prefix, Syntax* datum) {
    if (prefix.token.kind == TokenKind::DatumComment) return nullptr;
    const Source whole{span(prefix.token.begin, lexer_.position())};
    if (prefix.token.kind == TokenKind::Abbreviation) {
      Syntax* keyword = store_.atom(prefix.token.value, {span(prefix.token)});
      return store_.pair(keyword, store_.pair(datum, store_.null(whole), whole), whole);
    }
    if (!store_.define_label(prefix.label, datum)) diagnostics_.report(kEmptyLabel, whole.span);
    return datum;
  }

  void report_unfinished() {
    if (frames_.empty() || saw_bad_token_) return;
    for (const Frame& frame : frames_) {
      if (!is_opener(frame.token.kind)) continue;
      Diagnostic& error = diagnostics_.report(kUnclosedParen, span(frame.token));
      const size_t suspect = find_outdented_list(frame.token.begin);
      if (suspect != frame.token.begin) {
        error.label(span(suspect, suspect + 1),
                    "the indentation suggests that this list is the one that lacks its `)`");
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
    Lexer lexer(vm_, file_.text, start);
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
  bool saw_bad_token_ = false;
};

}  // namespace

std::optional<std::vector<Syntax*>> read_syntax(const SourceFile& file, bool fold_case, Vm* vm,
                                                SyntaxStore& store, Diagnostics& diagnostics) {
  return Reader(file, fold_case, vm, store, diagnostics).read();
}

}  // namespace jird
