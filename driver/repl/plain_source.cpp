#include <unistd.h>

#include "driver/repl/line_source.h"
#include "runtime/io/port_view.h"
#include "runtime/prims.h"
#include "runtime/state.h"

namespace jird {
namespace {

class PlainSource final : public LineSource {
 public:
  PlainSource(Vm* vm, bool shows_prompts) : vm_(vm), shows_prompts_(shows_prompts) {}

  std::optional<std::string> read_line(const std::string& prompt) override {
    if (shows_prompts_) write_all(STDOUT_FILENO, prompt);
    std::string line;
    for (PortView port = input(); port.is_open_for(JIRD_TEXT_INPUT); port = input()) {
      const std::string_view unread = port.unread();
      const size_t end = unread.find('\n');
      line += unread.substr(0, end);
      port.advance(end == std::string_view::npos ? unread.size() : end + 1);
      if (end != std::string_view::npos) return line + '\n';
      if (port.has(PortView::kAtEnd))
        return line.empty() ? std::nullopt : std::optional(line + '\n');
      if (!run_threads_until_input(vm_)) break;
      if (jird_fill_port(vm_, input().value()) != JIRD_FAILED) continue;
      if (state_of(vm_).is_interrupted) break;
      exit_on_failure(vm_);
    }
    return std::nullopt;
  }

 private:
  // It moves while threads run.
  [[nodiscard]] PortView input() const {
    return PortView(jird_current_port(vm_, jird_fixnum(STDIN_FILENO)));
  }

  Vm* vm_;
  bool shows_prompts_;
};

}  // namespace

std::unique_ptr<LineSource> make_plain_source(Vm* vm, bool shows_prompts) {
  return std::make_unique<PlainSource>(vm, shows_prompts);
}

}  // namespace jird
