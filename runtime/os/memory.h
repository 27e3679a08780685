// Address space from the kernel.
#pragma once

#include <cstddef>
#include <cstdint>

namespace jird {

// Zeroed addresses that cost memory only once they are touched.
class Reservation {
 public:
  // Huge pages, where there are any, begin after `small_prefix` bytes: they make a large heap
  // fast, and would make a short run slow to start.
  Reservation(size_t bytes, size_t small_prefix);
  ~Reservation();
  Reservation(const Reservation&) = delete;
  Reservation& operator=(const Reservation&) = delete;

  [[nodiscard]] uint8_t* start() const { return start_; }
  [[nodiscard]] size_t size() const { return size_; }

 private:
  void* mapping_;
  size_t mapped_;
  uint8_t* start_;
  size_t size_;
};

// The most memory that the process can count on.
size_t physical_memory();
// Nearly all that `ulimit -v` still allows, or SIZE_MAX.
size_t free_address_space();

// Each kernel has its own version of these.
void prefer_huge_pages(void* start, size_t bytes);
void release_pages(void* start, size_t bytes);

// Prints the message, flushes nothing and exits with 70.
[[noreturn]] void fatal(const char* message);

}  // namespace jird
