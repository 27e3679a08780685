#include "frontend/diagnostics.h"

#include <unistd.h>

#include <algorithm>
#include <cstdio>
#include <map>

#include "frontend/terminal_style.h"
#include "runtime/text/excerpt.h"

namespace jird {
namespace {

constexpr size_t kMessageChars = 600;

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
    const Excerpt excerpt = make_excerpt(at.text, at.line, at.column, span.end - span.begin);
    out_ += excerpt.lead;
    paint(style::kBoldGreen, excerpt.mark);
    out_ += '\n';
  }

  std::string take() { return std::move(out_); }

 private:
  void paint(std::string_view style, std::string_view text) {
    out_ += styled(style, text, colour_);
  }

  void heading(std::string_view place, std::string_view style, std::string_view kind,
               std::string_view text) {
    paint(style::kBold, place);
    paint(style, kind);
    out_ += ' ';
    for (size_t i = 0; i < kMessageChars && !text.empty(); ++i) move_printable_char(text, out_);
    out_ += text.empty() ? "\n" : "...\n";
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

bool Diagnostics::is_pending(Span span, std::string_view message) const {
  return std::ranges::any_of(pending_, [&](const Diagnostic& diagnostic) {
    return diagnostic.span.begin == span.begin && diagnostic.message.starts_with(message);
  });
}

size_t Diagnostics::pending_error_count() const {
  return std::ranges::count(pending_, Severity::Error, &Diagnostic::severity);
}

std::string Diagnostics::render(bool colour, size_t first) const {
  std::multimap<uint32_t, const Diagnostic*> shown;
  size_t errors = 0;
  size_t warnings = 0;
  for (size_t i = first; i < pending_.size(); ++i) {
    const Diagnostic& diagnostic = pending_[i];
    size_t& count = diagnostic.severity == Severity::Error ? errors : warnings;
    if (++count <= kMaxShown) shown.emplace(diagnostic.span.begin, &diagnostic);
  }

  Renderer out(sources_, colour);
  for (const auto& [offset, diagnostic] : shown) {
    const bool is_error = diagnostic->severity == Severity::Error;
    out.message(diagnostic->span, is_error ? style::kBoldRed : style::kBoldMagenta,
                is_error ? "error:" : "warning:", diagnostic->message);
    for (const auto& [span, text] : diagnostic->notes)
      out.message(span, style::kBoldCyan, "note:", text);
  }
  if (first + shown.size() < pending_.size()) {
    out.message({}, style::kBoldCyan, "note:", "there are more, which are not shown");
  }
  return out.take();
}

std::vector<Diagnostic> Diagnostics::withdraw(size_t first) {
  std::vector<Diagnostic> withdrawn(pending_.begin() + static_cast<ptrdiff_t>(first),
                                    pending_.end());
  for (; pending_.size() > first; pending_.pop_back()) {
    --(pending_.back().severity == Severity::Error ? error_count_ : warning_count_);
  }
  return withdrawn;
}

std::string Diagnostics::take(size_t first) {
  std::string text = render(false, first);
  withdraw(first);
  return text;
}

void Diagnostics::print() {
  std::fputs(render(isatty(STDERR_FILENO) != 0).c_str(), stderr);
  pending_.clear();
}

}  // namespace jird
