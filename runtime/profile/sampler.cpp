// The profiler's part inside the program. A timer notes the mark and trips the probes' limit, and
// the next probe reads the stack, which is then the same and fit to be read. Allocation trips that
// limit too, every so many bytes.
#include <fcntl.h>
#include <sys/time.h>
#include <unistd.h>

#include <algorithm>
#include <atomic>
#include <cerrno>
#include <csignal>
#include <cstdlib>
#include <ctime>
#include <string>

#include "runtime/bytecode/instruction.h"
#include "runtime/control/profiler.h"
#include "runtime/profile/call_path.h"
#include "runtime/profile/samples.h"

namespace jird {
namespace {

constexpr suseconds_t kTickMicroseconds = 1000;
// The step between samples grows with the total, so their number grows only as its logarithm.
constexpr size_t kLeastSampledBytes = 256;
constexpr size_t kAllocationSampleShare = 512;

constexpr const char* kCollectorName = "garbage collector";
constexpr const char* kUnnamedLibraryCode = "other library code";

// The timer's signal knows no machine.
Vm* sampled_machine = nullptr;
std::atomic<bool> is_tick_pending = false;
std::atomic<uintptr_t> mark_at_tick = 0;

void on_profile_tick(int /*number*/) {
  if (!is_tick_pending) mark_at_tick = sampled_machine->mark;
  is_tick_pending = true;
  sampled_machine->probe_limit = nullptr;
}

int64_t cpu_nanoseconds() {
  timespec now{};
  clock_gettime(CLOCK_THREAD_CPUTIME_ID, &now);
  return now.tv_sec * 1'000'000'000 + now.tv_nsec;
}

// Programs that it starts get neither the pipe nor the variable.
int take_pipe() {
  const char* text = std::getenv(kProfileVariable);
  if (text == nullptr) return -1;
  const auto descriptor = static_cast<int>(std::strtol(text, nullptr, 10));
  unsetenv(kProfileVariable);
  fcntl(descriptor, F_SETFD, FD_CLOEXEC);
  return descriptor;
}

class Sampler final : public jird_profiler {
 public:
  explicit Sampler(State& state) : state_(state), pipe_(take_pipe()) {
    sampled_machine = &state;
    state.probe_limit = nullptr;
  }

  [[nodiscard]] size_t primitive_position() const {
    return reinterpret_cast<size_t>(state_.heap.primitive_next) + state_.heap.old.bytes_in_use();
  }
  [[nodiscard]] bool is_due(const Value* hp) const {
    return hp >= state_.probe_limit || primitive_position() >= primitives_.limit;
  }

  void sample(const Value* top, Value* hp) {
    // Code that calls C may be about to read it.
    const int error = errno;
    if (!has_started_) {
      send(kTimeSample, 0, 0, top, nullptr);
      start(hp);
    }
    sample_time(top, nullptr);
    sample_allocation(inline_, reinterpret_cast<size_t>(hp), top);
    sample_allocation(primitives_, primitive_position(), top);
    set_probe_limit();
    errno = error;
  }

  void before_collection(const Value* top, Value* hp) override {
    if (!has_started_) return;
    sample(top, hp);
    inline_.leave(reinterpret_cast<size_t>(hp));
    primitives_.leave(primitive_position());
    mark_before_collection_ = state_.mark;
    state_.mark = reinterpret_cast<uintptr_t>(state_.stack.true_frame_below(top)->site);
  }

  void after_collection(const Value* top) override {
    if (!has_started_) return;
    const int error = errno;
    sample_time(top, kCollectorName);
    state_.mark = mark_before_collection_;
    inline_.enter(reinterpret_cast<size_t>(state_.heap.inline_start()));
    primitives_.enter(primitive_position());
    set_probe_limit();
    errno = error;
  }

 private:
  // Positions in a nursery: of its latest sample, and of the next.
  struct Progress {
    size_t sampled = 0;
    size_t limit = 0;

    // A collection moves the position, and must not change how far it is from these.
    void leave(size_t position) { enter(-position); }
    void enter(size_t position) {
      sampled += position;
      limit += position;
    }
  };

  // At the first probe, so that what compiled the program does not count.
  void start(Value* hp) {
    has_started_ = true;
    for (Progress* progress : {&inline_, &primitives_}) progress->limit = next_step();
    inline_.enter(reinterpret_cast<size_t>(hp));
    primitives_.enter(primitive_position());
    sampled_time_ = cpu_nanoseconds();
    struct sigaction action = {};
    action.sa_handler = on_profile_tick;
    action.sa_flags = SA_RESTART;
    sigaction(SIGPROF, &action, nullptr);
    constexpr itimerval kTimer{{0, kTickMicroseconds}, {0, kTickMicroseconds}};
    setitimer(ITIMER_PROF, &kTimer, nullptr);
  }

  void set_probe_limit() {
    state_.probe_limit = reinterpret_cast<Value*>(inline_.limit);
    if (is_tick_pending) state_.probe_limit = nullptr;
  }

  // It varies, or else it could keep time with a loop and always land on one line.
  size_t next_step() {
    random_ = random_ * 6364136223846793005U + 1442695040888963407U;
    const size_t mean = std::max(kLeastSampledBytes, allocated_ / kAllocationSampleShare);
    return mean / 2 + (random_ >> 32) % mean;
  }

  // The time that samples take is left out.
  void sample_time(const Value* top, const char* library_code) {
    if (!is_tick_pending) return;
    paths_.note_tick();
    send(kTimeSample, cpu_nanoseconds() - sampled_time_, mark_at_tick, top, library_code);
    is_tick_pending = false;
    sampled_time_ = cpu_nanoseconds();
  }

  void sample_allocation(Progress& progress, size_t position, const Value* top) {
    if (position < progress.limit) return;
    const size_t bytes = position - progress.sampled;
    allocated_ += bytes;
    progress = {position, position + next_step()};
    const int64_t before = cpu_nanoseconds();
    const bool had_tick = is_tick_pending;
    send(kAllocationSample, static_cast<int64_t>(bytes), state_.mark, top, nullptr);
    is_tick_pending = had_tick;
    sampled_time_ += cpu_nanoseconds() - before;
  }

  void send(std::string_view kind, int64_t weight, uintptr_t mark, const Value* top,
            const char* library_code) {
    const auto* site = reinterpret_cast<const jird_site*>(mark & ~uintptr_t{1});
    if (library_code == nullptr && (site == nullptr || (mark & 1) != 0)) {
      const bool is_named = site != nullptr && site->who() != nullptr && *site->who() != '\0';
      library_code = is_named ? site->who() : kUnnamedLibraryCode;
    }
    CallWalk walk(state_, top);
    walk.start_at(site);
    const std::vector<const jird_site*>& path = paths_.find(walk);

    std::string text;
    const auto add = [&](std::string_view field) { text.append(field) += '\0'; };
    add(kind);
    add(std::to_string(weight));
    add(library_code != nullptr ? library_code : "");
    add(std::to_string(path.size()));
    for (const jird_site* call : path) {
      add(call->procedure() != nullptr ? call->procedure() : "top level");
      add(call->file());
      add(std::to_string(call->line));
    }
    for (std::string_view rest = text; pipe_ >= 0 && !rest.empty();) {
      const ssize_t written = write(pipe_, rest.data(), rest.size());
      if (written >= 0) rest.remove_prefix(written);
      if (written < 0 && errno != EINTR) pipe_ = -1;
    }
  }

  State& state_;
  int pipe_;
  bool has_started_ = false;
  CallPathFinder paths_;
  int64_t sampled_time_ = 0;
  Progress inline_;
  Progress primitives_;
  size_t allocated_ = 0;
  uint64_t random_ = 0;
  uintptr_t mark_before_collection_ = 0;
};

Sampler& sampler_of(Vm* vm) { return *static_cast<Sampler*>(vm->profiler); }

JIRD_CODE(run_probe) {
  bytecode::Operands in = bytecode::Operands::of(r0);
  if (sampler_of(vm).is_due(hp)) [[unlikely]] {
    jird_sample(vm, sp, hp);
  }
  vm->mark = in.word();
  JIRD_RUN(in.end());
}

JIRD_CODE(run_probe_to_return) {
  if (sampler_of(vm).is_due(hp)) [[unlikely]] {
    jird_sample(vm, sp, hp);
  }
  vm->mark = reinterpret_cast<uintptr_t>(frame_below(sp)->site);
  JIRD_RUN(bytecode::Operands::of(r0).end());
}

}  // namespace

// It lasts as long as the process, since its timer does.
void start_profiler(Vm* vm) {
  vm->profiler = new Sampler(state_of(vm));
  vm->profiler->probe = run_probe;
  vm->profiler->probe_to_return = run_probe_to_return;
}

}  // namespace jird

using namespace jird;

[[gnu::noinline]] void jird_sample(Vm* vm, Value* sp, Value* hp) {
  if (vm->profiler == nullptr) start_profiler(vm);
  sampler_of(vm).sample(sp, hp);
}

void jird_probe_primitives(Vm* vm, Value* sp, Value* hp) {
  if (vm->profiler == nullptr || sampler_of(vm).is_due(hp)) jird_sample(vm, sp, hp);
}
