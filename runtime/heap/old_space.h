// Where objects live once they have survived a collection, and where large ones are born.
#pragma once

#include <map>
#include <vector>

#include "runtime/os/memory.h"
#include "runtime/runtime.h"

namespace jird {

// One range of addresses, cut into blocks. A large object has blocks of its own, and never moves.
// Small objects are packed into chunks of several blocks. A major collection empties the chunks
// that are mostly garbage, and only marks what is in the others: copying those would gain little,
// and need as much memory again.
class OldSpace {
 public:
  static constexpr size_t kBlockBytes = size_t{16} << 10;
  static constexpr size_t kChunkWords = (size_t{256} << 10) / sizeof(Value);
  static constexpr size_t kLargeWords = kChunkWords / 8;

  // What the current major collection does with the objects in a block.
  enum class Use : uint8_t { Filled, Condemned, Kept, Large, MarkedLarge };
  struct Range {
    Value* start;
    Value* end;
  };

  // How far allocation has come. A major collection makes it meaningless.
  struct Position {
    size_t chunks = 0;
    size_t large_objects = 0;
    Value* next = nullptr;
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

  [[nodiscard]] bool contains(Value address) const { return offset_of(address) < memory_.size(); }
  // For a large object, only its first block says.
  [[nodiscard]] Use& use_at(Value address) const { return block_at(address).use; }
  [[nodiscard]] size_t bytes_in_use() const { return bytes_in_use_; }
  [[nodiscard]] size_t words_packed() const {
    return chunks_.size() * kChunkWords - (chunk_end_ - next_);
  }

  // The next objects whose fields the collector has not read; empty when there are none. A range
  // without an end is one large object.
  Range take_unscanned();

  // A major collection copies or marks what it reaches, and frees the rest.
  void start_major();
  [[nodiscard]] bool is_marked(Value address) const {
    return (mark_word(address) & mark_bit(address)) != 0;
  }
  void mark_small(Value address, size_t words) {
    mark_word(address) |= mark_bit(address);
    block_at(address).marked_words += words;
  }
  void mark_large(Value* object);
  // Returns the bytes that were reached.
  size_t free_unreached();
  // Gives free blocks back to the kernel, if far more are resident than `bytes_needed`.
  void trim(size_t bytes_needed);

  [[nodiscard]] Position position() const { return {chunks_.size(), large_objects_.size(), next_}; }
  // Every object that was allocated since lies in one of these, and so may poison.
  [[nodiscard]] std::vector<Range> ranges_since(Position position) const;
  // For testing the collector. Comes just before `free_unreached`.
  void poison_unreached() const;

 private:
  struct Block {
    Use use;
    uint32_t marked_words;
  };
  struct Chunk {
    Value* start;
    Value* end;          // of its objects, once it is closed
    bool is_new = true;  // no major collection has seen what is in it
    bool is_sparse = false;
  };

  [[nodiscard]] size_t offset_of(Value address) const {
    return address - reinterpret_cast<Value>(memory_.start());
  }
  [[nodiscard]] Block& block_at(Value address) const {
    return reinterpret_cast<Block*>(blocks_.start())[offset_of(address) / kBlockBytes];
  }
  [[nodiscard]] std::span<Block> blocks_of(const Chunk& chunk) const {
    return {&block_at(reinterpret_cast<Value>(chunk.start)),
            kChunkWords * sizeof(Value) / kBlockBytes};
  }
  // There is a bit for each word.
  [[nodiscard]] uint64_t& mark_word(Value address) const {
    return reinterpret_cast<uint64_t*>(marks_.start())[offset_of(address) / sizeof(Value) / 64];
  }
  static uint64_t mark_bit(Value address) { return uint64_t{1} << address / sizeof(Value) % 64; }

  size_t sweep_chunks();
  void close_chunk();
  void open_chunk();
  Value* take_blocks(size_t bytes);
  static size_t rounded_bytes(size_t words);

  Reservation memory_;
  Reservation blocks_;
  Reservation marks_;
  std::multimap<size_t, uint8_t*> free_runs_;  // by size in bytes
  uint8_t* frontier_;                          // every block from here on is free
  size_t bytes_in_use_ = 0;
  size_t peak_bytes_ = 0;

  std::vector<Chunk> chunks_;
  bool expects_survivors_ = false;  // in new chunks, going by the latest major collection
  std::vector<Range> large_objects_;
  std::vector<Range> unscanned_;
  // In the open chunk.
  Value* scanned_ = nullptr;
  Value* next_ = nullptr;
  Value* chunk_end_ = nullptr;
};

}  // namespace jird
