#include <fmt/format.h>

#include <map>
#include <string_view>

#include "driver/explain_output.h"
#include "runtime/text/excerpt.h"

namespace jird {
namespace {

std::string json_string(std::string_view text) {
  std::string out = "\"";
  for (const char c : text) {
    if (c == '"' || c == '\\') out += '\\';
    if (static_cast<unsigned char>(c) < ' ') {
      out += fmt::format("\\u{:04x}", static_cast<int>(c));
    } else {
      out += c;
    }
  }
  return out + '"';
}

}  // namespace

std::string explain_as_json(const Explanation& explanation, const SourceMap& sources) {
  std::string out = "[";
  for (const CheckReport& check : explanation.checks) {
    const Location at = sources.locate(check.span);
    std::string reason = check.claim + ": " + check.reason;
    if (!check.remedy.empty()) reason += "; to remove it, " + check.remedy;
    out += fmt::format(
        R"({}  {{"procedure": {}, "line": {}, "column": {}, "kind": "{}", "kept": {}, "entry": {}, )"
        R"("reason": {}}})",
        out.size() == 1 ? "\n" : ",\n", json_string(check.procedure), at.line, at.column,
        kCheckKindNames.at(static_cast<size_t>(check.kind)), check.is_kept, check.is_entry,
        json_string(reason));
  }
  return out + (explanation.checks.empty() ? "]\n" : "\n]\n");
}

std::string explain_as_notes(const Explanation& explanation, const SourceMap& sources) {
  std::multimap<uint32_t, std::string> notes;
  for (const CheckReport& check : explanation.checks) {
    if (check.is_kept) continue;
    const std::string what = check.kind == CheckKind::Test
                                 ? "folded the test whether"
                                 : fmt::format("removed the {} check that",
                                               kCheckKindNames.at(static_cast<size_t>(check.kind)));
    notes.emplace(check.span.begin, fmt::format("{} {}: {}", what, check.claim, check.reason));
  }
  for (const auto& [span, description] : explanation.specializations)
    notes.emplace(span.begin, description);

  std::string out;
  for (const auto& [offset, note] : notes) {
    const Location at = sources.locate({offset, offset + 1});
    out += fmt::format("{}:{}:{}: note: ", at.file->path, at.line, at.column);
    for (std::string_view rest = note; !rest.empty();) move_printable_char(rest, out);
    out += '\n';
  }
  return out;
}

}  // namespace jird
