// Finds the thread that is filling the heap, which need not be the one that runs as it gets full.
#pragma once

#include <vector>

#include "runtime/threads/fiber.h"

namespace jird {

// During a watch every switch collects, so all that enters the old space is the running fiber's.
// Samples of that are held weakly, and those that stay alive show who keeps what it makes.
class GrowthWatch final : public WeakHolder {
 public:
  explicit GrowthWatch(const State& state) : state_(state) {}

  // Comes just after a collection.
  void start();
  // Charges a fiber with what has entered the old space since the last time.
  void charge(Fiber fiber);
  // Ends the watch. Of the fibers that have not ended, the one with the most to its charge.
  Fiber finish(Fiber running, size_t stack_words);

  void sweep(Vm* vm, Survivor survivor, bool is_major) override;

 private:
  struct Sample {
    Value object;
    Value fiber;
    size_t words;  // that it stands for
  };

  void skip_to_present();

  const State& state_;
  std::vector<Sample> samples_;
  OldSpace::Position position_;
  size_t major_collections_ = 0;  // as of that position
  size_t unsampled_words_ = 0;
};

}  // namespace jird
