#include "frontend/diagnostics.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr std::string_view kBold = "\033[1m";
constexpr std::string_view kRed = "\033[1;31m";
constexpr std::string_view kGreen = "\033[1;32m";
constexpr std::string_view kMagenta = "\033[1;35m";
constexpr std::string_view kCyan = "\033[1;36m";

// How many characters of a line are shown, and how many of those may precede the caret.
constexpr uint32_t kExcerptChars = 120;
constexpr uint32_t kCharsBeforeCaret = 80;
constexpr size_t kMessageChars = 600;
constexpr size_t kTabColumns = 4;

// Terminal columns, for the common blocks of combining and of East Asian wide characters.
size_t columns_of(uint32_t code) {
  const auto within = [&](uint32_t low, uint32_t high) { return code >= low && code <= high; };
  if (code == '\t') return kTabColumns;
  if (within(0x300, 0x36F) || within(0x200B, 0x200D) || within(0xFE00, 0xFE0F)) return 0;
  const bool wide = within(0x1100, 0x115F) || within(0x2E80, 0xA4CF) || within(0xAC00, 0xD7A3) ||
                    within(0xF900, 0xFAFF) || within(0xFF01, 0xFF60) || within(0x1F300, 0x1FAFF) ||
                    within(0x20000, 0x3FFFD);
  return wide ? 2 : 1;
}

// Moves one character from `text` to `out`, in a form that cannot drive the terminal.
size_t move_char(std::string_view& text, std::string& out) {
  const DecodedChar next = decode_utf8(text);
  text.remove_prefix(next.size);
  if (next.code == '\t') {
    out.append(kTabColumns, ' ');
  } else {
    const bool is_control = next.code < ' ' || (next.code >= 0x7F && next.code < 0xA0);
    append_utf8(out, is_control ? kReplacementChar : next.code);
  }
  return columns_of(next.code);
}

class Renderer {
 public:
  Renderer(const SourceMap& sources, bool colour) : sources_(sources), colour_(colour) {}

  void message(Span span, std::string_view style, std::string_view kind, std::string_view text) {
    if (!span) {
      heading("jird: ", style, kind, text);
      return;
    }
    const Location at = sources_.locate(span);
    heading(fmt::format("{}:{}:{}: ", at.file->path, at.line, at.column), style, kind, text);
    excerpt(at, span.end - span.begin);
  }

  std::string take() { return std::move(out_); }

 private:
  void paint(std::string_view style, std::string_view text) {
    out_ += colour_ ? fmt::format("{}{}\033[0m", style, text) : text;
  }

  void heading(std::string_view place, std::string_view style, std::string_view kind,
               std::string_view text) {
    paint(kBold, place);
    paint(style, kind);
    out_ += ' ';
    for (size_t i = 0; i < kMessageChars && !text.empty(); ++i) move_char(text, out_);
    out_ += text.empty() ? "\n" : "...\n";
  }

  void excerpt(const Location& at, size_t span_bytes) {
    std::string_view rest = at.text;
    std::string line;
    uint32_t column = 1;
    if (at.column > kCharsBeforeCaret && rest.size() > kExcerptChars) {
      line = "...";
      for (; column < at.column - kCharsBeforeCaret / 2; ++column) {
        rest.remove_prefix(decode_utf8(rest).size);
      }
    }
    const uint32_t last_column = column + kExcerptChars;
    size_t indent = line.size();
    for (; column < at.column && !rest.empty(); ++column) indent += move_char(rest, line);

    const size_t after_span = rest.size() - std::min(rest.size(), span_bytes);
    size_t marked = 0;
    for (; column < last_column && !rest.empty(); ++column) {
      const bool in_span = rest.size() > after_span;
      const size_t columns = move_char(rest, line);
      if (in_span) marked += columns;
    }
    if (!rest.empty()) line += "...";

    const std::string number = fmt::format("{:5}", at.line);
    out_ += fmt::format("{} | {}\n{:{}} | {:{}}", number, line, "", number.size(), "", indent);
    paint(kGreen, "^" + std::string(std::max<size_t>(marked, 1) - 1, '~'));
    out_ += '\n';
  }

  const SourceMap& sources_;
  bool colour_;
  std::string out_;
};

}  // namespace

Diagnostic& Diagnostic::label(Span place, std::string text) {
  notes.push_back({place, std::move(text)});
  return *this;
}

Diagnostic& Diagnostics::add(Diagnostic diagnostic) {
  ++(diagnostic.severity == Severity::Error ? error_count_ : warning_count_);
  return pending_.emplace_back(std::move(diagnostic));
}

std::string Diagnostics::render(bool colour) const {
  std::multimap<uint32_t, const Diagnostic*> shown;
  size_t errors = 0;
  size_t warnings = 0;
  for (const Diagnostic& diagnostic : pending_) {
    size_t& count = diagnostic.severity == Severity::Error ? errors : warnings;
    if (++count <= kMaxShown) shown.emplace(diagnostic.span.begin, &diagnostic);
  }

  Renderer out(sources_, colour);
  for (const auto& [offset, diagnostic] : shown) {
    const bool is_error = diagnostic->severity == Severity::Error;
    out.message(diagnostic->span, is_error ? kRed : kMagenta,
                is_error ? "error:" : "warning:", diagnostic->message);
    for (const auto& [span, text] : diagnostic->notes) out.message(span, kCyan, "note:", text);
  }
  if (shown.size() < pending_.size()) {
    out.message({}, kCyan, "note:", "there are more, which are not shown");
  }
  return out.take();
}

void Diagnostics::print() {
  std::fputs(render(isatty(STDERR_FILENO) != 0).c_str(), stderr);
  pending_.clear();
}

}  // namespace jird
