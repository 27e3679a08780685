#include "driver/repl/backtrace.h"

#include <fmt/core.h>

#include <algorithm>
#include <optional>

#include "runtime/control/report.h"
#include "runtime/text/excerpt.h"

namespace jird {
namespace {

constexpr size_t kQuotedColumns = 70;

// A file that was reloaded is in the map several times.
std::string_view source_line(const jird_site& site, const SourceMap& sources) {
  for (auto end = static_cast<uint32_t>(sources.size()); end > 1;) {
    const SourceFile& file = sources.file_of({end - 1, end - 1});
    end = file.first_offset;
    if (file.path != site.file || site.line > file.line_starts.size()) continue;
    const uint32_t start = file.first_offset + file.line_starts[site.line - 1];
    const std::string_view line = sources.locate({start, start}).text;
    if (hash_line(line) == site.text_hash) return line;
  }
  return {};
}

std::string describe_place(const jird_site& site, const SourceMap& sources) {
  std::string text = place_of(&site) + "  ";
  std::string_view line = source_line(site, sources);
  line.remove_prefix(std::min(line.find_first_not_of(" \t"), line.size()));
  for (size_t columns = 0; !line.empty() && columns < kQuotedColumns;) {
    columns += move_printable_char(line, text);
  }
  return line.empty() ? text : text + " ...";
}

}  // namespace

std::string format_backtrace(const Outcome& outcome, const SourceMap& sources) {
  std::vector<Caller> places = outcome.callers;
  const jird_site* site = outcome.site;
  if (site != nullptr && site->file != nullptr) {
    // An error in a library procedure is placed at the call that is waiting for it.
    const jird_site* next = places.empty() ? nullptr : places[0].site;
    if (next == nullptr || next->line != site->line || next->column != site->column ||
        std::string_view(next->file) != site->file) {
      places.insert(places.begin(), {site, 1});
    }
  }
  std::string text;
  size_t depth = 0;
  for (const auto [place, count] : places) {
    text += fmt::format("{:<3} {}\n", depth, describe_place(*place, sources));
    if (count > 1) text += fmt::format("    and {} more at this place\n", count - 1);
    depth += count;
  }
  return outcome.callers.size() == kMostCallers ? text + "...\n" : text;
}

}  // namespace jird
