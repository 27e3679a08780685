// Errors and warnings. Each kind is declared where it is raised, with a name and typed arguments:
//
//   constexpr SourceError<std::string> kDuplicateParam{"duplicate-param", "`{}` appears twice"};
//   diagnostics.report(kDuplicateParam, span, name).label(first, "first bound here");
//
// They stay data until `print`.
#pragma once

#include <fmt/core.h>

#include <cstdint>
#include <deque>
#include <string>
#include <string_view>
#include <type_traits>
#include <vector>

#include "frontend/source.h"

namespace jird {

enum class Severity : uint8_t { Error, Warning };

template <Severity, typename... Args>
struct DiagnosticKind {
  std::string_view name;
  std::string_view format;
};
template <typename... Args>
using SourceError = DiagnosticKind<Severity::Error, Args...>;
template <typename... Args>
using Warning = DiagnosticKind<Severity::Warning, Args...>;

struct Diagnostic {
  struct Note {
    Span span;
    std::string message;
  };

  Severity severity;
  std::string_view name;
  Span span;  // empty for a message about no place
  std::string message;
  std::vector<Note> notes = {};

  // A remark about another place.
  Diagnostic& label(Span place, std::string text);
  Diagnostic& note(std::string text) { return label({}, std::move(text)); }
};

class Diagnostics {
 public:
  // More than this many of one severity are counted, but not shown.
  static constexpr size_t kMaxShown = 50;

  explicit Diagnostics(const SourceMap& sources) : sources_(sources) {}

  template <Severity S, typename... Args>
  Diagnostic& report(const DiagnosticKind<S, Args...>& kind, Span span,
                     const std::type_identity_t<Args>&... args) {
    return add({S, kind.name, span, fmt::vformat(kind.format, fmt::make_format_args(args...))});
  }
  // Whether the same report is waiting to be printed.
  template <Severity S, typename... Args>
  [[nodiscard]] bool is_pending(const DiagnosticKind<S, Args...>& kind, Span span,
                                const std::type_identity_t<Args>&... args) const {
    return is_pending(span, fmt::vformat(kind.format, fmt::make_format_args(args...)));
  }

  [[nodiscard]] size_t error_count() const { return error_count_; }
  [[nodiscard]] size_t warning_count() const { return warning_count_; }
  // Those that are not printed yet.
  [[nodiscard]] const std::deque<Diagnostic>& pending() const { return pending_; }

  [[nodiscard]] size_t pending_error_count() const;

  // The pending diagnostics from position `first`, in the order of their places.
  [[nodiscard]] std::string render(bool colour, size_t first = 0) const;
  // After these two, it is as if those had never been reported. `take` renders without colour.
  std::vector<Diagnostic> withdraw(size_t first);
  std::string take(size_t first = 0);
  Diagnostic& add(Diagnostic diagnostic);
  // Writes them to stderr, in colour if it is a terminal, and forgets them.
  void print();

 private:
  [[nodiscard]] bool is_pending(Span span, std::string_view message) const;

  const SourceMap& sources_;
  std::deque<Diagnostic> pending_;
  size_t error_count_ = 0;
  size_t warning_count_ = 0;
};

}  // namespace jird
