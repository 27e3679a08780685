#include "driver/repl/backtrace.h"

#include <string_view>

#include "runtime/control/report.h"

namespace jird {
namespace {

// A file that was reloaded is in the map several times.
std::string_view source_line(const jird_site& site, const SourceMap& sources) {
  for (auto end = static_cast<uint32_t>(sources.size()); end > 1;) {
    const SourceFile& file = sources.file_of({end - 1, end - 1});
    end = file.first_offset;
    if (file.path != site.file() || site.line > file.line_starts.size()) continue;
    const uint32_t start = file.first_offset + file.line_starts[site.line - 1];
    const std::string_view line = sources.locate({start, start}).text;
    if (hash_line(line) == site.text_hash) return line;
  }
  return {};
}

}  // namespace

std::string format_backtrace(const Outcome& outcome, const SourceMap& sources) {
  return format_backtrace(outcome.backtrace, [&](const jird_site& site) {
    return std::string(source_line(site, sources));
  });
}

}  // namespace jird
