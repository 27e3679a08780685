#include "runtime/threads/growth.h"

#include <algorithm>
#include <map>
#include <utility>

namespace jird {
namespace {

// A prime, so that it does not keep time with a loop.
constexpr size_t kWordsPerSample = 509;

}  // namespace

void GrowthWatch::skip_to_present() {
  position_ = state_.heap.old.position();
  major_collections_ = state_.host_roots.major_collections;
}

void GrowthWatch::start() {
  samples_.clear();
  skip_to_present();
}

void GrowthWatch::charge(Fiber fiber) {
  // A major collection has mixed what it promoted with the rest.
  if (major_collections_ != state_.host_roots.major_collections) return skip_to_present();
  for (const auto [start, end] : state_.heap.old.ranges_since(position_)) {
    for (const Value* object = start; object < end; object += words_at(object)) {
      unsampled_words_ += words_at(object);
      if (unsampled_words_ < kWordsPerSample) continue;
      // Any pointer's tag will do for the collector.
      samples_.push_back(
          {tagged(object, JIRD_TAG_OBJECT), fiber.value(), std::exchange(unsampled_words_, 0)});
    }
  }
  skip_to_present();
}

Fiber GrowthWatch::finish(Fiber running, size_t stack_words) {
  std::map<Value, size_t> charges{{running.value(), stack_words}};
  for (const Sample& sample : std::exchange(samples_, {})) {
    if (!Fiber(sample.fiber).is(Fiber::Phase::Ended)) charges[sample.fiber] += sample.words;
  }
  return Fiber(
      std::ranges::max_element(charges, {}, [](auto entry) { return entry.second; })->first);
}

// The objects and the fibers are all old.
void GrowthWatch::sweep(Vm* vm, Survivor survivor, bool is_major) {
  if (!is_major) return;
  for (Sample& sample : samples_) {
    sample.object = survivor(vm, sample.object);
    sample.fiber = survivor(vm, sample.fiber);
  }
  std::erase_if(samples_, [](const Sample& sample) {
    return sample.object == JIRD_FALSE || sample.fiber == JIRD_FALSE;
  });
}

}  // namespace jird
