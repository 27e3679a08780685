#include "runtime/profile/call_path.h"

#include <algorithm>
#include <unordered_map>
#include <utility>

namespace jird {
namespace {

constexpr size_t kInnerFrames = 64;
constexpr int64_t kFramesPerTick = 4000;
constexpr int64_t kMostCredit = 100 * kFramesPerTick;
constexpr size_t kMostOuterSites = 200;

// The different sites of the rest of a walk, in the order of their outermost calls.
std::vector<const jird_site*> read_outer(CallWalk& walk) {
  std::unordered_map<const jird_site*, size_t> depths;
  size_t depth = 0;
  const jird_site* previous = nullptr;
  while (const jird_site* site = walk.next()) {
    if (site != std::exchange(previous, site)) depths[site] = ++depth;
  }
  std::vector<const jird_site*> sites(depths.size());
  std::ranges::transform(depths, sites.begin(), [](const auto& entry) { return entry.first; });
  std::ranges::sort(sites, [&](auto* a, auto* b) { return depths[a] > depths[b]; });
  sites.resize(std::min(sites.size(), kMostOuterSites));
  return sites;
}

}  // namespace

void CallPathFinder::note_tick() { credit_ = std::min(credit_ + kFramesPerTick, kMostCredit); }

const std::vector<const jird_site*>& CallPathFinder::find(CallWalk walk) {
  std::vector<const jird_site*> inner;
  walk.limit_frames(kInnerFrames);
  while (const jird_site* site = walk.next()) inner.push_back(site);
  if (!walk.has_more_frames()) {
    outer_.clear();
    // The next deep stack may be another's, and is best read while it is still short.
    credit_ = std::max<int64_t>(credit_, 1);
  } else if (credit_ > 0) {
    walk.limit_frames(SIZE_MAX);
    outer_ = read_outer(walk);
    credit_ -= static_cast<int64_t>(walk.frames_passed());
  }
  path_ = outer_;
  for (size_t i = inner.size(); i-- > 0;) {
    const bool is_new = std::ranges::find(path_, inner[i]) == path_.end();
    if (is_new || (i == 0 && path_.back() != inner[0])) path_.push_back(inner[i]);
  }
  return path_;
}

}  // namespace jird
