#include "runtime/heap/old_space.h"

#include <algorithm>
#include <cstring>
#include <utility>

#include "runtime/heap/heap.h"
#include "runtime/io/ending.h"
#include "runtime/os/sanitizer.h"

namespace jird {

OldSpace::OldSpace(size_t bytes)
    : memory_(bytes, 2 * kChunkWords * sizeof(Value)),
      blocks_((bytes / kBlockBytes + 1) * sizeof(Block), SIZE_MAX),
      marks_(bytes / 64, SIZE_MAX),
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
    allow_access(start, bytes);
    return reinterpret_cast<Value*>(start);
  }
  if (bytes > static_cast<size_t>(memory_.start() + memory_.size() - frontier_)) {
    flush_and_fail("out of memory");
  }
  allow_access(frontier_, bytes);
  return reinterpret_cast<Value*>(std::exchange(frontier_, frontier_ + bytes));
}

void OldSpace::close_chunk() {
  if (next_ != nullptr) chunks_.back().end = next_;
}

void OldSpace::open_chunk() {
  close_chunk();
  if (scanned_ != next_) unscanned_.push_back({scanned_, next_});
  scanned_ = next_ = take_blocks(kChunkWords * sizeof(Value));
  chunk_end_ = next_ + kChunkWords;
  chunks_.push_back({next_, nullptr});
  std::ranges::fill(blocks_of(chunks_.back()), Block{Use::Filled, 0});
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

void OldSpace::start_major() {
  close_chunk();
  for (const Chunk& chunk : chunks_) {
    const bool is_kept = chunk.is_new ? expects_survivors_ : !chunk.is_sparse;
    std::ranges::fill(blocks_of(chunk), Block{is_kept ? Use::Kept : Use::Condemned, 0});
    if (is_kept) std::fill_n(&mark_word(reinterpret_cast<Value>(chunk.start)), kChunkWords / 64, 0);
  }
  unscanned_.clear();
  scanned_ = next_ = chunk_end_ = nullptr;
}

void OldSpace::mark_large(Value* object) {
  use_at(reinterpret_cast<Value>(object)) = Use::MarkedLarge;
  unscanned_.push_back({object, nullptr});
}

// Returns the bytes that are live.
size_t OldSpace::sweep_chunks() {
  size_t words_before = 0;
  size_t live_words = 0;
  for (Chunk& chunk : chunks_) {
    const std::span<Block> blocks = blocks_of(chunk);
    size_t words = blocks[0].use == Use::Filled ? kChunkWords : 0;
    words_before += kChunkWords - words;
    for (const Block& block : blocks) words += block.marked_words;
    chunk = {words == 0 ? nullptr : chunk.start, chunk.end, false, words < kChunkWords * 2 / 3};
    live_words += words;
  }
  std::erase_if(chunks_, [](const Chunk& chunk) { return chunk.start == nullptr; });
  expects_survivors_ = live_words > words_before * 2 / 3;
  return live_words * sizeof(Value);
}

size_t OldSpace::free_unreached() {
  size_t live_bytes = sweep_chunks();
  std::erase_if(large_objects_, [&](const Range& object) {
    Use& use = use_at(reinterpret_cast<Value>(object.start));
    return std::exchange(use, Use::Large) != Use::MarkedLarge;
  });

  std::vector<std::pair<uint8_t*, size_t>> used;
  used.reserve(chunks_.size() + large_objects_.size() + 1);
  for (const Chunk& chunk : chunks_) {
    used.emplace_back(reinterpret_cast<uint8_t*>(chunk.start), kChunkWords * sizeof(Value));
  }
  for (const Range& object : large_objects_) {
    used.emplace_back(reinterpret_cast<uint8_t*>(object.start),
                      rounded_bytes(object.end - object.start));
    live_bytes += used.back().second;
  }
  std::ranges::sort(used);

  free_runs_.clear();
  bytes_in_use_ = 0;
  forbid_access(memory_.start(), frontier_ - memory_.start());
  frontier_ = memory_.start();
  for (const auto& [start, bytes] : used) {
    allow_access(start, bytes);
    if (start != frontier_) free_runs_.emplace(start - frontier_, frontier_);
    frontier_ = start + bytes;
    bytes_in_use_ += bytes;
  }
  return live_bytes;
}

void OldSpace::trim(size_t bytes_needed) {
  if (peak_bytes_ <= 4 * bytes_needed) return;
  for (const auto& [bytes, start] : free_runs_) release_pages(start, bytes);
  release_pages(frontier_, memory_.start() + memory_.size() - frontier_);
  peak_bytes_ = bytes_in_use_;
}

std::vector<OldSpace::Range> OldSpace::ranges_since(Position position) const {
  const auto end_of = [&](const Chunk& chunk) { return chunk.end != nullptr ? chunk.end : next_; };
  std::vector<Range> ranges;
  if (position.next != nullptr) {
    ranges.push_back({position.next, end_of(chunks_[position.chunks - 1])});
  }
  for (const Chunk& chunk : std::span(chunks_).subspan(position.chunks)) {
    ranges.push_back({chunk.start, end_of(chunk)});
  }
  for (const Range& object : std::span(large_objects_).subspan(position.large_objects)) {
    ranges.push_back({object.start, object.start + object_words(*object.start)});
  }
  return ranges;
}

void OldSpace::poison_unreached() const {
  for (const Chunk& chunk : chunks_) {
    const Use use = use_at(reinterpret_cast<Value>(chunk.start));
    if (use == Use::Filled) continue;
    for (Value* word = chunk.start; word < chunk.end;) {
      if (use == Use::Kept && is_marked(reinterpret_cast<Value>(word))) {
        word += words_at(word);
      } else {
        *word++ = kPoison;
      }
    }
  }
  for (const auto [start, end] : large_objects_) {
    if (use_at(reinterpret_cast<Value>(start)) != Use::MarkedLarge) std::fill(start, end, kPoison);
  }
}

}  // namespace jird
