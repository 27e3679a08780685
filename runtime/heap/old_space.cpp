#include "runtime/heap/old_space.h"

#include <algorithm>
#include <cstring>
#include <utility>

namespace jird {

OldSpace::OldSpace(size_t bytes)
    : memory_(bytes, 2 * kChunkWords * sizeof(Value)),
      uses_(bytes / kBlockBytes + 1, SIZE_MAX),
      frontier_(memory_.start()) {}

size_t OldSpace::rounded_bytes(size_t words) {
  return (words * sizeof(Value) + kBlockBytes - 1) / kBlockBytes * kBlockBytes;
}

Value* OldSpace::take_blocks(size_t bytes) {
  bytes_in_use_ += bytes;
  peak_bytes_ = std::max(peak_bytes_, bytes_in_use_);
  if (auto best = free_runs_.lower_bound(bytes); best != free_runs_.end()) {
    const auto [size, start] = *best;
    free_runs_.erase(best);
    if (size > bytes) free_runs_.emplace(size - bytes, start + bytes);
    return reinterpret_cast<Value*>(start);
  }
  if (bytes > static_cast<size_t>(memory_.start() + memory_.size() - frontier_)) {
    fatal("out of memory");
  }
  return reinterpret_cast<Value*>(std::exchange(frontier_, frontier_ + bytes));
}

void OldSpace::open_chunk() {
  if (scanned_ != next_) unscanned_.push_back({scanned_, next_});
  scanned_ = next_ = take_blocks(kChunkWords * sizeof(Value));
  chunk_end_ = next_ + kChunkWords;
  chunks_.push_back(next_);
  std::fill_n(&use_at(reinterpret_cast<Value>(next_)), kChunkWords * sizeof(Value) / kBlockBytes,
              Use::Chunk);
}

Value* OldSpace::allocate_large(size_t words) {
  Value* object = take_blocks(rounded_bytes(words));
  use_at(reinterpret_cast<Value>(object)) = Use::Large;
  large_objects_.push_back({object, object + words});
  // The object may shrink, so the collector finds its end from its header.
  unscanned_.push_back({object, nullptr});
  return object;
}

OldSpace::Range OldSpace::take_unscanned() {
  if (unscanned_.empty()) return {std::exchange(scanned_, next_), next_};
  const Range range = unscanned_.back();
  unscanned_.pop_back();
  return range;
}

void OldSpace::condemn() {
  for (Value* chunk : chunks_) {
    std::fill_n(&use_at(reinterpret_cast<Value>(chunk)), kChunkWords * sizeof(Value) / kBlockBytes,
                Use::Condemned);
  }
  chunks_.clear();
  unscanned_.clear();
  scanned_ = next_ = chunk_end_ = nullptr;
}

void OldSpace::mark_large(Value* object) {
  use_at(reinterpret_cast<Value>(object)) = Use::MarkedLarge;
  unscanned_.push_back({object, nullptr});
}

void OldSpace::free_unreached() {
  std::erase_if(large_objects_, [&](const Range& object) {
    Use& use = use_at(reinterpret_cast<Value>(object.start));
    return std::exchange(use, Use::Large) != Use::MarkedLarge;
  });

  std::vector<std::pair<uint8_t*, size_t>> used;
  used.reserve(chunks_.size() + large_objects_.size() + 1);
  for (Value* chunk : chunks_) {
    used.emplace_back(reinterpret_cast<uint8_t*>(chunk), kChunkWords * sizeof(Value));
  }
  for (const Range& object : large_objects_) {
    used.emplace_back(reinterpret_cast<uint8_t*>(object.start),
                      rounded_bytes(object.end - object.start));
  }
  std::ranges::sort(used);

  free_runs_.clear();
  bytes_in_use_ = 0;
  frontier_ = memory_.start();
  for (const auto& [start, bytes] : used) {
    if (start != frontier_) free_runs_.emplace(start - frontier_, frontier_);
    frontier_ = start + bytes;
    bytes_in_use_ += bytes;
  }
}

void OldSpace::trim(size_t bytes_needed) {
  if (peak_bytes_ <= 4 * bytes_needed) return;
  for (const auto& [bytes, start] : free_runs_) release_pages(start, bytes);
  release_pages(frontier_, memory_.start() + memory_.size() - frontier_);
  peak_bytes_ = bytes_in_use_;
}

}  // namespace jird
