// Shows the source with a letter under each form that has checks, and what became of them below.
#include <fmt/format.h>

#include <algorithm>
#include <map>
#include <span>
#include <string_view>
#include <vector>

#include "driver/explain_output.h"
#include "frontend/terminal_style.h"
#include "runtime/text/excerpt.h"

namespace jird {
namespace {

// A longer stretch of lines without checks is left out.
constexpr uint32_t kMaxGap = 6;
constexpr std::string_view kLabels = "abcdefghijklmnopqrstuvwxyz";
constexpr size_t kKindWidth = 8;

using Checks = std::span<const CheckReport>;

std::string_view style_of(bool is_kept) { return is_kept ? style::kBoldYellow : style::kGreen; }
bool has_kept(Checks checks) { return std::ranges::any_of(checks, &CheckReport::is_kept); }

std::string printable(std::string_view text) {
  std::string out;
  while (!text.empty()) move_printable_char(text, out);
  return out;
}

// Calls visit(Checks) for each run of checks that have the same key.
template <typename Key, typename Visit>
void for_each_run(Checks checks, Key key, Visit visit) {
  while (!checks.empty()) {
    const auto first = key(checks[0]);
    const auto end =
        std::ranges::find_if(checks, [&](const CheckReport& check) { return key(check) != first; });
    visit(Checks(checks.begin(), end));
    checks = Checks(end, checks.end());
  }
}

class Writer {
 public:
  Writer(const SourceMap& sources, bool colour) : sources_(sources), colour_(colour) {}

  std::string write(Checks checks) {
    if (checks.empty()) return "There are no checks.\n";
    file_ = sources_.locate(checks[0].span).file;
    margin_ = fmt::to_string(line_of(checks.back())).size() + 1;
    for_each_run(
        checks, [](const CheckReport& check) { return check.procedure; },
        [&](Checks own) { write_procedure(own); });
    write_summary(checks);
    return std::move(out_);
  }

 private:
  [[nodiscard]] std::string paint(std::string_view style, std::string_view text) const {
    return styled(style, text, colour_);
  }
  [[nodiscard]] uint32_t line_of(const CheckReport& check) const {
    const auto& starts = file_->line_starts;
    return static_cast<uint32_t>(
        std::ranges::upper_bound(starts, check.span.begin - file_->first_offset) - starts.begin());
  }
  [[nodiscard]] uint32_t start_of(uint32_t line) const {
    return file_->first_offset + file_->line_starts[line - 1];
  }
  [[nodiscard]] std::string_view text_of(uint32_t line) const {
    return sources_.locate({start_of(line), start_of(line) + 1}).text;
  }

  void write_line(std::string_view number, std::string_view text) {
    out_ += paint(style::kDim, fmt::format("{:>{}} │", number, margin_));
    out_ += fmt::format("{}{}\n", text.empty() ? "" : " ", text);
  }

  void write_procedure(Checks checks) {
    const auto kept = std::ranges::count_if(checks, &CheckReport::is_kept);
    const std::string& name = checks[0].procedure;
    out_ += fmt::format(
        "{}  {}\n", paint(style::kBold, name.empty() ? "top level" : printable(name)),
        paint(style::kDim, fmt::format("{} kept, {} removed", kept, std::ssize(checks) - kept)));
    // A definition starts in the first column.
    uint32_t next = line_of(checks[0]);
    for (uint32_t i = 0; i < kMaxGap && next > shown_ + 1 && !text_of(next).starts_with('('); ++i)
      --next;
    for_each_run(
        checks, [&](const CheckReport& check) { return line_of(check); },
        [&](Checks on_line) {
          shown_ = line_of(on_line[0]);
          if (shown_ - next > kMaxGap) {
            write_line("⋮", "");
            next = shown_;
          }
          for (; next <= shown_; ++next) write_line(fmt::to_string(next), printable(text_of(next)));
          write_checks(on_line);
        });
    out_ += '\n';
  }

  void write_checks(Checks checks) {
    std::vector<Checks> places;
    for_each_run(
        checks, [](const CheckReport& check) { return check.span.begin; },
        [&](Checks at_place) { places.push_back(at_place); });
    const auto label = [&](size_t i) {
      return paint(style_of(has_kept(places[i])), kLabels.substr(i % kLabels.size(), 1));
    };

    std::string marks;
    std::string_view rest = text_of(shown_);
    const size_t length = rest.size();
    std::string ignored;
    for (size_t i = 0; i < places.size(); ++i) {
      const size_t offset = places[i][0].span.begin - start_of(shown_);
      size_t columns = 0;
      while (!rest.empty() && length - rest.size() < offset)
        columns += move_printable_char(rest, ignored);
      marks.append(columns - std::min<size_t>(columns, i == 0 ? 0 : 1), ' ').append(label(i));
    }
    write_line("", marks);
    for (size_t i = 0; i < places.size(); ++i) {
      for (const CheckReport& check : places[i])
        write_check(&check == places[i].data() ? label(i) : " ", check);
    }
  }

  void write_check(std::string_view label, const CheckReport& check) {
    const std::string head =
        fmt::format("  {} {} {:<{}} {}{}", label,
                    paint(style_of(check.is_kept), check.is_kept ? "● kept   " : "○ removed"),
                    kCheckKindNames.at(static_cast<size_t>(check.kind)), kKindWidth,
                    printable(check.claim), check.is_entry ? " (entry)" : "");
    if (!check.is_kept)
      return write_line("", head + paint(style::kDim, ": " + printable(check.reason)));
    const std::string indent(std::string_view("  a o removed ").size() + kKindWidth + 1, ' ');
    write_line("", head + ": " + printable(check.reason));
    if (!check.remedy.empty())
      write_line("", indent + paint(style::kCyan, "↳ " + printable(check.remedy)));
  }

  void write_summary(Checks checks) {
    struct Counts {
      size_t removed = 0;
      size_t kept = 0;
      size_t at_entry = 0;
    };
    std::map<CheckKind, Counts> kinds;
    Counts all;
    for (const CheckReport& check : checks) {
      for (Counts* counts : {&kinds[check.kind], &all}) {
        ++(check.is_kept ? counts->kept : counts->removed);
        counts->at_entry += check.is_kept && check.is_entry ? 1 : 0;
      }
    }
    constexpr std::string_view kRow = "{:<9}{:>8}{:>6}{:>17}\n";
    out_ += paint(style::kBold, fmt::format(kRow, "kind", "removed", "kept", "of them at entry"));
    for (const auto& [kind, counts] : kinds) {
      out_ += fmt::format(kRow, kCheckKindNames.at(static_cast<size_t>(kind)), counts.removed,
                          counts.kept, counts.at_entry);
    }
    out_ += fmt::format("\n{}: {} of {} checks removed ({}%)\n", printable(file_->path),
                        all.removed, checks.size(), all.removed * 100 / checks.size());
  }

  const SourceMap& sources_;
  const bool colour_;
  const SourceFile* file_ = nullptr;
  size_t margin_ = 0;
  uint32_t shown_ = 0;  // the last line
  std::string out_;
};

}  // namespace

std::string explain_as_text(const Explanation& explanation, const SourceMap& sources, bool colour) {
  return Writer(sources, colour).write(explanation.checks);
}

}  // namespace jird
