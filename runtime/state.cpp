#include "runtime/state.h"

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <cstring>

#include "runtime/settings.h"

namespace jird {
namespace {

constexpr size_t kMinHeapBytes = size_t{16} << 20;
constexpr size_t kMaxHeapBytes = size_t{1} << 42;

// A major collection needs room for a copy, and the machine has other work.
size_t heap_limit_bytes() {
  size_t limit =
      size_from_environment("JIRD_HEAP_MAX", "JIRD_HEAP_MAX must be a size, such as 512M");
  if (limit == 0) limit = std::min(physical_memory() / 4, address_space_limit() / 12);
  return std::max(limit, kMinHeapBytes) / kMinHeapBytes * kMinHeapBytes;
}

}  // namespace

size_t size_from_environment(const char* name, const char* complaint) {
  const char* text = std::getenv(name);
  if (text == nullptr || *text == '\0') return 0;
  size_t count = 0;
  const auto [rest, error] = std::from_chars(text, text + std::strlen(text), count);
  const std::string_view suffix = rest;
  const size_t unit = suffix.size() == 1 ? std::string_view("KMG").find(suffix) + 1 : 0;
  if (error != std::errc() || count == 0 || (!suffix.empty() && unit == 0) ||
      count > kMaxHeapBytes >> 10 * unit) {
    fatal(complaint);
  }
  return count << 10 * unit;
}

State::State()
    : jird_vm(),
      heap(heap_limit_bytes()),
      stack(heap.limit),
      // A list that fits in the heap has no more elements than this has room for.
      extra_args_memory(2 * heap.limit, SIZE_MAX),
      stress_interval(size_from_environment("JIRD_GC_STRESS", "JIRD_GC_STRESS must be a count")) {
  young_start = reinterpret_cast<uint64_t>(heap.young.start());
  extra_args = reinterpret_cast<Value*>(extra_args_memory.start()) + JIRD_ARG_REGISTERS;
  failure = JIRD_FALSE;
  std::ranges::fill(roots, JIRD_FALSE);
  std::fill(roots, roots + JIRD_ROOT_REWINDER, JIRD_NULL);
  reset_limits(*this);
}

void reset_limits(State& state) {
  Heap& heap = state.heap;
  const size_t words = state.stress_interval != 0
                           ? std::min(2 * state.stress_interval, heap.nursery_words)
                           : heap.nursery_words;
  heap.primitive_next = heap.primitive_start();
  heap.primitive_limit = heap.primitive_next + words;
  state.heap_limit = heap.inline_start() + words;
  const size_t allowed = std::max(heap.limit, state.grace_bytes);
  const size_t stack_bytes =
      std::min(allowed - std::min(allowed, heap.live_bytes), heap.limit + heap.limit / 8);
  const size_t stack_words = stack_bytes / sizeof(Value);
  state.stack_end = state.stack.base() + stack_words;
  state.stack_limit = state.stack_end;
  if (state.is_switch_due) state.stack_limit = nullptr;
}

Machine::Machine() : vm_(new State()) {}
Machine::~Machine() { delete &state_of(vm_); }

std::span<char* const> command_line(Vm* vm) { return state_of(vm).arguments; }

}  // namespace jird
