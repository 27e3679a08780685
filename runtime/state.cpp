#include "runtime/state.h"

#include <algorithm>
#include <optional>
#include <string_view>

#include "runtime/io/descriptor_table.h"
#include "runtime/settings.h"

namespace jird {
namespace {

constexpr size_t kMinHeapBytes = size_t{16} << 20;
// What a machine reserves whatever its limit is.
constexpr size_t kFixedAddresses = 3 * JIRD_YOUNG_BYTES;

// A major collection needs room for a copy, and the machine has other work.
size_t heap_limit_bytes() {
  size_t limit =
      size_from_environment("JIRD_HEAP_MAX", "JIRD_HEAP_MAX must be a size, such as 512M");
  if (limit == 0) {
    const size_t addresses = std::max(free_address_space(), kFixedAddresses) - kFixedAddresses;
    limit = std::min(physical_memory() / 4, addresses / 12);
  }
  return std::max(limit, kMinHeapBytes) / kMinHeapBytes * kMinHeapBytes;
}

}  // namespace

size_t size_from_environment(const char* name, const char* complaint) {
  const std::string_view text = environment_variable(name);
  if (text.empty()) return 0;
  const std::optional<size_t> size = parse_size(text);
  if (!size) fatal(complaint);
  return *size;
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
  prepare_descriptor_table();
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
