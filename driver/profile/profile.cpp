#include "driver/profile/profile.h"

#include <fmt/core.h>

#include <algorithm>
#include <functional>
#include <set>
#include <utility>

#include "runtime/text/excerpt.h"

namespace jird::profile {
namespace {

// A table has the rows with the most of their own, and those with the most in all.
constexpr size_t kRowsBySelf = 12;
constexpr size_t kRowsByTotal = 6;
constexpr double kLeastPercentShown = 0.5;

using Shares = std::map<Place, Measure::Share>;

// A place that recurs counts once.
void add_shares(Shares& shares, const std::vector<Place>& path, uint64_t weight) {
  if (path.empty()) return;
  for (const Place& place : std::set(path.begin(), path.end())) shares[place].total += weight;
  shares[path.back()].self += weight;
}

std::string format_table(const Measure& measure, const Shares& shares, std::string_view heading) {
  using Row = std::pair<Place, Measure::Share>;
  std::vector<Row> rows(shares.begin(), shares.end());
  std::erase_if(
      rows, [&](const Row& row) { return measure.percent(row.second.total) < kLeastPercentShown; });
  if (rows.empty()) return "";
  std::ranges::sort(rows, std::greater(),
                    [](const Row& row) { return std::pair(row.second.self, row.second.total); });
  if (rows.size() > kRowsBySelf + kRowsByTotal) {
    std::ranges::sort(rows.begin() + kRowsBySelf, rows.end(), std::greater(),
                      [](const Row& row) { return row.second.total; });
    rows.resize(kRowsBySelf + kRowsByTotal);
  }
  std::string text = fmt::format("\n   self   total  {}\n", heading);
  for (const auto& [place, share] : rows) {
    const std::string label =
        place.line != 0
            ? fmt::format("{}:{} ({})", place.file, place.line, place.procedure)
            : fmt::format("{} ({})", place.procedure, place.file.empty() ? "built in" : place.file);
    text += fmt::format(" {:5.1f}%  {:5.1f}%  {}\n", measure.percent(share.self),
                        measure.percent(share.total), printable(label));
  }
  return text;
}

}  // namespace

void Measure::add(const Sample& sample) {
  if (sample.weight == 0) return;
  ++sample_count;
  add_shares(lines, sample.calls, sample.weight);

  // A recursion is drawn once, but the procedure that is running is always on top.
  std::vector<Place> path;
  std::set<Place> seen;
  for (const Place& call : sample.calls) {
    const Place procedure{call.procedure, call.file};
    const bool is_running = &call == &sample.calls.back();
    if (seen.insert(procedure).second || (is_running && path.back() != procedure))
      path.push_back(procedure);
  }
  if (!sample.library_code.empty()) path.push_back({sample.library_code});
  add_shares(procedures, path, sample.weight);

  size_t node = 0;
  nodes[0].weight += sample.weight;
  for (const Place& procedure : path) {
    node = nodes[node].children.try_emplace(procedure, nodes.size()).first->second;
    if (node == nodes.size()) nodes.emplace_back();
    nodes[node].weight += sample.weight;
  }
}

std::string Measure::headline() const {
  if (sample_count == 0) return fmt::format("{}: too little to sample", title);
  return fmt::format("{}: {} in {} sample{}", title, format_amount(sum()), sample_count,
                     sample_count == 1 ? "" : "s");
}

std::string format_nanoseconds(uint64_t amount) {
  const double milliseconds = static_cast<double>(amount) / 1e6;
  return milliseconds < 1000 ? fmt::format("{:.0f} ms", milliseconds)
                             : fmt::format("{:.2f} s", milliseconds / 1000);
}

std::string format_bytes(uint64_t amount) {
  if (amount < 1024) return fmt::format("{} bytes", amount);
  double scaled = static_cast<double>(amount) / 1024;
  std::string_view units = "KMGT";
  for (; scaled >= 1024 && units.size() > 1; units.remove_prefix(1)) scaled /= 1024;
  return fmt::format("{:.1f} {}B", scaled, units[0]);
}

std::string printable(std::string_view text) {
  std::string result;
  while (!text.empty()) move_printable_char(text, result);
  return result;
}

std::string format_tables(const Measure& measure) {
  return measure.headline() + '\n' + format_table(measure, measure.procedures, "procedure") +
         format_table(measure, measure.lines, "line");
}

}  // namespace jird::profile
