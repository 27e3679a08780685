// Where objects live once they have survived a collection, and where large ones are born.
#pragma once

#include <map>
#include <vector>

#include "runtime/os/memory.h"
#include "runtime/runtime.h"

namespace jird {

// One range of addresses, cut into blocks. Small objects are packed into chunks of several blocks,
// and a major collection copies them. A large object has blocks of its own, and never moves.
class OldSpace {
 public:
  static constexpr size_t kBlockBytes = size_t{16} << 10;
  static constexpr size_t kChunkWords = (size_t{256} << 10) / sizeof(Value);
  static constexpr size_t kLargeWords = kChunkWords / 8;

  enum class Use : uint8_t { Chunk, Condemned, Large, MarkedLarge };
  struct Range {
    Value* start;
    Value* end;
  };

  explicit OldSpace(size_t bytes);

  Value* allocate_small(size_t words) {
    if (words > static_cast<size_t>(chunk_end_ - next_)) [[unlikely]]
      open_chunk();
    Value* object = next_;
    next_ += words;
    return object;
  }
  Value* allocate_large(size_t words);

  [[nodiscard]] bool contains(Value address) const {
    return address - reinterpret_cast<Value>(memory_.start()) < memory_.size();
  }
  // For a large object, only its first block says.
  [[nodiscard]] Use& use_at(Value address) const {
    const size_t block = (address - reinterpret_cast<Value>(memory_.start())) / kBlockBytes;
    return reinterpret_cast<Use*>(uses_.start())[block];
  }
  [[nodiscard]] size_t bytes_in_use() const { return bytes_in_use_; }
  [[nodiscard]] size_t words_packed() const {
    return chunks_.size() * kChunkWords - (chunk_end_ - next_);
  }

  // The next objects whose fields the collector has not read; empty when there are none. A range
  // without an end is one large object.
  Range take_unscanned();

  // A major collection condemns everything, copies or marks what it reaches, and frees the rest.
  void condemn();
  void mark_large(Value* object);
  void free_unreached();
  // Gives free blocks back to the kernel, if far more are resident than `bytes_needed`.
  void trim(size_t bytes_needed);

 private:
  void open_chunk();
  Value* take_blocks(size_t bytes);
  static size_t rounded_bytes(size_t words);

  Reservation memory_;
  Reservation uses_;
  std::multimap<size_t, uint8_t*> free_runs_;  // by size in bytes
  uint8_t* frontier_;                          // every block from here on is free
  size_t bytes_in_use_ = 0;
  size_t peak_bytes_ = 0;

  std::vector<Value*> chunks_;
  std::vector<Range> large_objects_;
  std::vector<Range> unscanned_;
  // In the open chunk.
  Value* scanned_ = nullptr;
  Value* next_ = nullptr;
  Value* chunk_end_ = nullptr;
};

}  // namespace jird
