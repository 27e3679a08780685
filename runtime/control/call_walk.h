// The calls in the user's code that are waiting, from the innermost, as the source has them: with
// those that the optimizer has left without a frame, and without the tail calls that it gave one.
#pragma once

#include <cstddef>
#include <cstdint>
#include <cstring>
#include <utility>

#include "runtime/control/errors.h"
#include "runtime/state.h"

namespace jird {

inline bool is_same_place(const jird_site* a, const jird_site* b) {
  return a == b || (a->line == b->line && a->column == b->column &&
                    (a->file() == b->file() || std::strcmp(a->file(), b->file()) == 0));
}

// Each piece of a long procedure has its own copy of a site, and of the calls that wait for it.
inline bool is_same_call(const jird_site* a, const jird_site* b) {
  for (; a != b; a = a->caller(), b = b->caller()) {
    if (a == nullptr || b == nullptr || !is_same_place(a, b)) return false;
  }
  return true;
}

// Nothing may collect while one is in use.
class CallWalk {
 public:
  // Of the running thread, whose stack ends at `top`.
  CallWalk(const State& state, const Value* top)
      : stack_(&state.stack),
        bottom_(state.stack.base()),
        top_(top),
        rest_(state.roots[JIRD_ROOT_FRAMES]) {}
  // Of a continuation's frames, or of none for #f.
  CallWalk(const State& state, Value frames) : stack_(&state.stack), rest_(frames) {}

  // Puts first the place that is running, which need not have a frame. It may be null.
  void start_at(const jird_site* site) {
    if (site == nullptr || site->file() == nullptr || site == started_at_) return;
    pending_ = started_at_ = site;
    is_at_start_ = true;
  }
  // Makes the walk end early, once it has passed so many frames.
  void limit_frames(size_t count) { most_frames_ = count; }
  [[nodiscard]] size_t frames_passed() const { return frames_passed_; }
  [[nodiscard]] bool has_more_frames() const { return top_ != bottom_ || rest_ != JIRD_FALSE; }

  // Null at the end.
  const jird_site* next() {
    while (pending_ != nullptr || pass_frames()) {
      const jird_site* site = std::exchange(pending_, pending_->caller());
      if (std::exchange(is_at_start_, false)) {
        lent_ = site->is_tail ? site : nullptr;
        return site;
      }
      if (site->is_tail) continue;
      const jird_site* lent = std::exchange(lent_, nullptr);
      if (lent == nullptr || !is_same_place(lent, site)) return site;
    }
    return nullptr;
  }

  // Goes to some thousands of frames before the end, many times faster than `next` would. Returns
  // how many calls it has passed.
  size_t skip_far() {
    constexpr size_t kStride = 4096;
    size_t count = count_calls(std::exchange(pending_, nullptr));
    std::pair<CallWalk, size_t> older{*this, count};
    std::pair<CallWalk, size_t> newer = older;
    while (has_more_frames()) {
      older = std::exchange(newer, {*this, count});
      count += skip_frames(kStride);
    }
    *this = older.first;
    return older.second;
  }

 private:
  static size_t count_calls(const jird_site* site) {
    size_t count = 0;
    for (; site != nullptr; site = site->caller()) count += site->is_tail ? 0 : 1;
    return count;
  }

  void enter_next_piece() {
    bottom_ = jird_fields(rest_) + 1;
    top_ = jird_fields(rest_) + jird_length_of(rest_);
    rest_ = jird_fields(rest_)[0];
  }

  // Returns how many calls they stand for.
  size_t skip_frames(size_t frames) {
    size_t count = 0;
    while (frames != 0 && has_more_frames()) {
      if (top_ == bottom_) enter_next_piece();
      const jird_frame* frame = stack_->true_frame_below(top_);
      const size_t size = frame->size;
      const size_t before = frames;
      const Value* top = top_;
      do {
        top -= size;
      } while (--frames != 0 && top != bottom_ && frame_below(top) == frame);
      top_ = top;
      count += (before - frames) * count_calls(frame->site);
    }
    return count;
  }

  // Goes on to a frame of the user's. False if there is none.
  bool pass_frames() {
    while (pending_ == nullptr) {
      if (!has_more_frames() || frames_passed_ >= most_frames_) return false;
      if (top_ == bottom_) enter_next_piece();
      const jird_frame* frame = stack_->true_frame_below(top_);
      top_ -= frame->size;
      ++frames_passed_;
      if (reinterpret_cast<Value>(frame) == kHandlerFrame.word()) {
        start_at(reinterpret_cast<const jird_site*>(top_[1]));
      } else if (frame->site != nullptr &&
                 !is_same_call(frame->site, std::exchange(started_at_, nullptr))) {
        pending_ = frame->site;
      }
    }
    return true;
  }

  const Stack* stack_;
  const Value* bottom_ = nullptr;
  const Value* top_ = nullptr;
  Value rest_;
  size_t frames_passed_ = 0;
  size_t most_frames_ = SIZE_MAX;
  const jird_site* pending_ = nullptr;
  bool is_at_start_ = false;
  // If that is a call, the next frame of the user's may be its own.
  const jird_site* started_at_ = nullptr;
  // A copy of library code has the place of its call, which comes again if it is waiting.
  const jird_site* lent_ = nullptr;
};

}  // namespace jird
