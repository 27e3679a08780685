#include "runtime/control/backtrace.h"

#include <algorithm>
#include <array>
#include <cstring>
#include <span>
#include <string_view>

#include "runtime/classes/exceptions.h"
#include "runtime/control/call_walk.h"
#include "runtime/control/report.h"
#include "runtime/text/excerpt.h"

namespace jird {
namespace {

// These bound what a raise costs.
constexpr size_t kSavedCalls = 24;
constexpr size_t kFramesReadToSave = 256;

// A stack that has filled the memory would take many seconds to compare.
constexpr size_t kMostFramesCompared = 10'000'000;
constexpr size_t kLongestCycle = 8;
constexpr size_t kFewestRounds = 3;
constexpr size_t kNameColumns = 60;
constexpr size_t kQuotedColumns = 70;

using SiteSpan = std::span<const jird_site* const>;

// A bytevector of addresses: the site, the calls, and a null if there were more.
struct SavedCalls {
  SiteSpan calls;
  bool is_cut;

  explicit SavedCalls(Value saved)
      : calls(reinterpret_cast<const jird_site* const*>(jird_bytes(saved)) + 1,
              jird_length_of(saved) / sizeof(Value) - 1),
        is_cut(!calls.empty() && calls.back() == nullptr) {
    if (is_cut) calls = calls.first(calls.size() - 1);
  }
};

// The next few of some sites, and then of a walk.
class Lookahead {
 public:
  Lookahead(SiteSpan first, CallWalk walk) : sites_(first.begin(), first.end()), walk_(walk) {}

  // Fewer at the end. They are valid until the next call.
  SiteSpan peek(size_t count) {
    if (next_ > sites_.size() / 2 + kSavedCalls) {
      sites_.erase(sites_.begin(), sites_.begin() + static_cast<ptrdiff_t>(next_));
      next_ = 0;
    }
    while (sites_.size() - next_ < count) {
      const jird_site* site = walk_.next();
      if (site == nullptr) break;
      sites_.push_back(site);
    }
    return SiteSpan(sites_).subspan(next_, std::min(count, sites_.size() - next_));
  }
  void skip(size_t count) {
    next_ += count;
    depth_ += count;
  }
  [[nodiscard]] bool has_gone_far() const { return walk_.frames_passed() > kMostFramesCompared; }
  void skip_far() {
    CallWalk far = walk_;
    const size_t count = far.skip_far();
    if (count == 0) return;
    skip(sites_.size() - next_);
    depth_ += count;
    walk_ = far;
  }
  Backtrace::Call take() { return {sites_[next_++], depth_++}; }

 private:
  std::vector<const jird_site*> sites_;
  CallWalk walk_;
  size_t next_ = 0;
  size_t depth_ = 0;
};

bool are_same_places(SiteSpan a, SiteSpan b) { return std::ranges::equal(a, b, is_same_place); }

// The length of the cycle that the sites start with, or 0.
size_t cycle_length(SiteSpan sites) {
  for (size_t length = 1; length * kFewestRounds <= sites.size(); ++length) {
    const size_t repeated = length * (kFewestRounds - 1);
    if (are_same_places(sites.first(repeated), sites.subspan(length, repeated))) return length;
  }
  return 0;
}

std::vector<Backtrace::Call> fold_calls(Lookahead sites, BacktraceSize size) {
  std::vector<Backtrace::Call> calls;
  while (calls.size() < size.head && !sites.has_gone_far() && !sites.peek(1).empty()) {
    const size_t length = cycle_length(sites.peek(kLongestCycle * kFewestRounds));
    if (length == 0) {
      calls.push_back(sites.take());
      continue;
    }
    std::array<const jird_site*, kLongestCycle> cycle{};
    for (size_t i = 0; i < length; ++i) cycle[i] = calls.emplace_back(sites.take()).site;
    calls.back().cycle = length;
    for (; !sites.has_gone_far() && are_same_places(sites.peek(length), {cycle.data(), length});
         sites.skip(length))
      ++calls.back().repeats;
  }
  while (!sites.has_gone_far() && sites.peek(size.tail + 1).size() > size.tail) sites.skip(1);
  if (sites.has_gone_far()) sites.skip_far();
  while (sites.peek(size.tail + 1).size() > size.tail) sites.skip(1);
  while (!sites.peek(1).empty()) calls.push_back(sites.take());
  return calls;
}

// Returns the columns that it has added.
size_t append_printable(std::string& text, std::string_view more, size_t most_columns) {
  size_t columns = 0;
  while (!more.empty() && columns < most_columns) columns += move_printable_char(more, text);
  if (more.empty()) return columns;
  text += "...";
  return columns + 3;
}

// The line of source, or else what is called there.
void append_source(std::string& text, const jird_site& site, const LineFinder& find_line) {
  std::string line = find_line ? find_line(site) : "";
  line.erase(0, line.find_first_not_of(" \t"));
  if (line.empty() && *site.who() != '\0' && site.fault != JIRD_FAULT_UNDEFINED)
    line.append("(").append(site.who()).append(" ...)");
  append_printable(text, line, kQuotedColumns);
}

// Makes the texts equally wide, and leaves a gap after them.
template <typename Append>
void add_column(std::vector<std::string>& rows, Append append) {
  std::vector<size_t> widths(rows.size());
  size_t widest = 0;
  for (size_t i = 0; i < rows.size(); ++i)
    widest = std::max(widest, widths[i] = append(rows[i], i));
  for (size_t i = 0; i < rows.size(); ++i) rows[i].append(widest - widths[i] + 2, ' ');
}

}  // namespace

Value save_calls(Vm* vm, const Value* top) {
  CallWalk walk(state_of(vm), top);
  walk.start_at(vm->site);
  walk.limit_frames(kFramesReadToSave);
  std::array<const jird_site*, kSavedCalls + 2> sites;
  size_t count = 0;
  sites[count++] = vm->site;
  const jird_site* next = walk.next();
  for (; next != nullptr && count <= kSavedCalls; next = walk.next()) sites[count++] = next;
  if (next != nullptr || walk.has_more_frames()) sites[count++] = nullptr;
  const Value saved = allocate_bytes_inline(vm, JIRD_BYTEVECTOR, count * sizeof(Value));
  std::memcpy(jird_bytes(saved), static_cast<const void*>(sites.data()), count * sizeof(Value));
  return saved;
}

const jird_site* saved_site(Value saved) {
  return *reinterpret_cast<const jird_site* const*>(jird_bytes(saved));
}

Backtrace backtrace_of(Vm* vm, Value raised, CallWalk waiting, BacktraceSize size) {
  const Value failure = failure_of(vm, raised);
  if (failure == JIRD_FALSE || jird_fields(failure)[kErrorSite] == 0)
    return {fold_calls({{}, waiting}, size)};
  const SavedCalls saved(jird_fields(failure)[kErrorSite]);
  if (saved.is_cut && waiting.has_more_frames()) {
    waiting.start_at(saved_site(jird_fields(failure)[kErrorSite]));
    Lookahead sites({}, waiting);
    if (are_same_places(sites.peek(saved.calls.size()), saved.calls))
      return {fold_calls(std::move(sites), size)};
  }
  return {fold_calls({saved.calls, CallWalk(state_of(vm), JIRD_FALSE)}, size), saved.is_cut};
}

std::string format_backtrace(const Backtrace& backtrace, const LineFinder& find_line,
                             size_t first) {
  const std::vector<Backtrace::Call>& calls = backtrace.calls;
  std::vector<std::string> rows(calls.size());
  add_column(rows, [&](std::string& row, size_t i) {
    row = '[' + std::to_string(first + calls[i].depth) + "] ";
    const char* name = calls[i].site->procedure();
    const size_t start = row.size();
    return start + append_printable(row, name != nullptr ? name : "top level", kNameColumns);
  });
  add_column(rows, [&](std::string& row, size_t i) {
    return append_printable(row, place_of(calls[i].site), SIZE_MAX);
  });

  std::string text;
  size_t depth = 0;
  for (size_t i = 0; i < calls.size(); ++i) {
    const Backtrace::Call& call = calls[i];
    if (const size_t gap = call.depth - depth; gap != 0)
      text += "... " + std::to_string(gap) + (gap == 1 ? " more call\n" : " more calls\n");
    text += rows[i];
    append_source(text, *call.site, find_line);
    if (call.site->is_one_of_several) text += "  (or a call in another branch)";
    text.erase(text.find_last_not_of(' ') + 1) += '\n';
    depth = call.depth + 1 + call.cycle * call.repeats;
    if (call.repeats == 0) continue;
    text +=
        call.cycle == 1 ? "... that call" : "... those " + std::to_string(call.cycle) + " calls";
    text += ", " + std::to_string(call.repeats) + " more times\n";
  }
  return backtrace.is_cut ? text + "...\n" : text;
}

}  // namespace jird
