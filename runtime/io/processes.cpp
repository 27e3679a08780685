// Other programs, and the ports that lead to them.
#include <fcntl.h>
#include <unistd.h>

#include <algorithm>
#include <array>
#include <cerrno>
#include <csignal>
#include <optional>
#include <string>
#include <utility>
#include <vector>

#include "runtime/data/list.h"
#include "runtime/io/paths.h"
#include "runtime/io/port_view.h"
#include "runtime/os/spawn.h"
#include "runtime/prims.h"
#include "runtime/text/string.h"
#include "runtime/threads/scheduler.h"

#define JIRD_ROWS "runtime/prims/prelude/io.def"
#include "runtime/prim_bodies.h"

extern "C" char** environ;

using namespace jird;

namespace {

// Which streams of the process the port stands for, and which ways it works.
enum Piping : uint8_t { kStdin = 1, kStdout = 2, kStderr = 4, kReads = 8, kWrites = 16 };

// It closes the ends that were not taken.
class Pipe {
 public:
  enum End : uint8_t { kReading, kWriting };

  Pipe() = default;
  Pipe(const Pipe&) = delete;
  Pipe& operator=(const Pipe&) = delete;
  ~Pipe() {
    for (const int end : ends_) {
      if (end != kNoDescriptor) close(end);
    }
  }

  bool open() { return pipe2(ends_.data(), O_CLOEXEC) == 0; }
  int operator[](End end) const { return ends_[end]; }
  int take(End end) {
    fcntl(ends_[end], F_SETFL, O_NONBLOCK);
    return std::exchange(ends_[end], kNoDescriptor);
  }

 private:
  std::array<int, 2> ends_{kNoDescriptor, kNoDescriptor};
};

using Strings = std::vector<std::string>;

std::optional<Strings> system_texts(Vm* vm, Value list) {
  if (!check_total_length(vm, list, JIRD_STRING, "a string")) return std::nullopt;
  Strings texts;
  for (; list != JIRD_NULL; list = JIRD_CDR(list)) {
    auto text = system_text(vm, JIRD_CAR(list));
    if (!text) return std::nullopt;
    texts.push_back(std::move(*text));
  }
  return texts;
}

std::vector<char*> pointers_to(Strings& texts) {
  std::vector<char*> pointers(texts.size() + 1);
  std::ranges::transform(texts, pointers.begin(), [](std::string& text) { return text.data(); });
  return pointers;
}

// The new process may look at what was written to a file, but a pipe may be waiting for a thread.
void flush_files(Vm* vm) {
  for (const Value object : state_of(vm).open_files.ports()) {
    const PortView port(object);
    if (!port.is_output()) continue;
    const int error =
        port.has(PortView::kStandard) ? write_pending(port) : write_without_waiting(port);
    if (error != 0 && error != EAGAIN) state_of(vm).open_files.report_loss(port.value(), error);
  }
}

bool check_process(Vm* vm, Value port) {
  if (PortView(port).field(JIRD_PORT_PROCESS) != jird_fixnum(0)) return true;
  fail_expected(vm, "the port of a process", port);
  return false;
}

}  // namespace

Value jird_start_process(Vm* vm, Value command, Value environment, Value directory, Value piping) {
  auto arguments = system_texts(vm, command);
  auto variables = system_texts(vm, environment == JIRD_FALSE ? JIRD_NULL : environment);
  const auto folder = expanded_path(vm, directory);
  if (!arguments || !variables || !folder) return JIRD_FAILED;
  const Value name = make_string(vm, arguments->front());
  if (access(folder->c_str(), X_OK) != 0) return fail_on_path(vm, "enter", directory);
  Scheduler& scheduler = scheduler_of(vm);
  if (const int error = scheduler.listen_for_signal(SIGCHLD); error != 0)
    return fail_with_errno(vm, "run", error, name);
  scheduler.children.reap();
  Pipe to_child;
  Pipe from_child;
  if (!to_child.open() || !from_child.open()) return fail_with_errno(vm, "run", errno, name);

  const auto has = [&](Piping flag) { return (to_size(piping) & flag) != 0; };
  posix_spawn_file_actions_t actions;
  posix_spawn_file_actions_init(&actions);
  const auto connect = [&](Piping stream, int end, int descriptor) {
    if (has(stream)) posix_spawn_file_actions_adddup2(&actions, end, descriptor);
  };
  connect(kStdin, to_child[Pipe::kReading], STDIN_FILENO);
  connect(kStdout, from_child[Pipe::kWriting], STDOUT_FILENO);
  connect(kStderr, from_child[Pipe::kWriting], STDERR_FILENO);
  posix_spawn_file_actions_addchdir_np(&actions, folder->c_str());
  flush_files(vm);
  pid_t process = 0;
  const int error = posix_spawnp(
      &process, arguments->front().c_str(), &actions, nullptr, pointers_to(*arguments).data(),
      environment == JIRD_FALSE ? environ : pointers_to(*variables).data());
  posix_spawn_file_actions_destroy(&actions);
  if (error != 0) return fail_with_errno(vm, "run", error, name, ErrorKind::File);

  const auto make_side = [&](bool reads) {
    return PortView::make(vm, reads ? JIRD_TEXT_INPUT : JIRD_TEXT_OUTPUT, kFirstFileBufferBytes,
                          reads ? from_child.take(Pipe::kReading) : to_child.take(Pipe::kWriting),
                          PortView::kTextAndBytes, name);
  };
  const PortView port = make_side(has(kReads));
  if (has(kReads) && has(kWrites))
    jird_store(vm, &port.field(JIRD_PORT_OUTPUT_SIDE), make_side(false).value());
  port.field(JIRD_PORT_PROCESS) = jird_fixnum(process);
  port.field(JIRD_PORT_STATUS) = JIRD_FALSE;
  scheduler.children.add(process, port.value());
  return port.value();
}

Value jird_process_pid(Vm* vm, Value port) {
  return check_process(vm, port) ? PortView(port).field(JIRD_PORT_PROCESS) : JIRD_FAILED;
}

Value jird_ended_status(Vm* vm, Value port) {
  if (!check_process(vm, port)) return JIRD_FAILED;
  scheduler_of(vm).children.reap();
  return PortView(port).field(JIRD_PORT_STATUS);
}
