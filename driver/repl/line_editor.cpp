// Editing, history and completion, by libedit.
#include <fmt/format.h>
#include <histedit.h>
#include <unistd.h>

#include <algorithm>
#include <clocale>
#include <cstdio>
#include <cwchar>
#include <span>
#include <string_view>
#include <utility>

#include "driver/repl/line_source.h"
#include "runtime/state.h"
#include "runtime/text/utf8.h"

namespace jird {
namespace {

constexpr int kHistoryEntries = 1000;
constexpr size_t kMostListed = 100;
constexpr std::string_view kDelimiters = " \t\n()[]{}'`,\";";

class LineEditor final : public LineSource {
 public:
  LineEditor(Vm* vm, std::function<std::vector<std::string>()> names,
             std::filesystem::path history_file)
      : vm_(vm), names_(std::move(names)), history_file_(std::move(history_file)) {
    use_history(H_SETSIZE, kHistoryEntries);
    use_history(H_SETUNIQUE, 1);
    use_history(H_LOAD, history_file_.c_str());
    EditLine* editor = editor_.get();
    el_set(editor, EL_CLIENTDATA, this);
    el_set(editor, EL_EDITOR, "emacs");
    el_set(editor, EL_SIGNAL, 1);
    el_set(editor, EL_HIST, history, history_.get());
    el_set(editor, EL_PROMPT, +[](EditLine* editor) { return of(editor).prompt_.data(); });
    el_set(
        editor, EL_ADDFN, "complete", "Complete a name",
        +[](EditLine* editor, int) { return of(editor).complete(); });
    el_set(editor, EL_BIND, "^I", "complete", nullptr);
    el_set(editor, EL_BIND, "^R", "em-inc-search-prev", nullptr);
    el_source(editor, nullptr);
  }

  std::optional<std::string> read_line(const std::string& prompt) override {
    prompt_ = prompt;
    // Before the prompt shows, so that no key is taken by the terminal's own editing.
    el_set(editor_.get(), EL_PREP_TERM, 1);
    if (state_of(vm_).scheduler != nullptr) el_wset(editor_.get(), EL_GETCFN, read_among_threads);
    int count = 0;
    const char* line = el_gets(editor_.get(), &count);
    if (line == nullptr || count <= 0) return std::nullopt;
    return line;
  }

  void remember(const std::string& entry) override {
    const size_t last = entry.find_last_not_of(" \t\n");
    if (last == std::string::npos) return;
    use_history(H_ENTER, entry.substr(0, last + 1).c_str());
    // Now, because the entry may end the process.
    use_history(H_SAVE, history_file_.c_str());
  }

 private:
  static LineEditor& of(EditLine* editor) {
    void* self = nullptr;
    el_get(editor, EL_CLIENTDATA, &self);
    return *static_cast<LineEditor*>(self);
  }

  // Gives 1 for a character, 0 at the end of the input, and -1 after a signal.
  static int read_among_threads(EditLine* editor, wchar_t* c) {
    std::mbstate_t state{};
    for (char byte = 0;;) {
      if (!run_threads_until_input(of(editor).vm_)) return -1;
      if (const ssize_t count = read(STDIN_FILENO, &byte, 1); count <= 0)
        return static_cast<int>(count);
      const size_t used = std::mbrtowc(c, &byte, 1, &state);
      if (used <= 1) return 1;
      if (used == static_cast<size_t>(-1)) state = {};
    }
  }

  template <typename Argument>
  void use_history(int operation, Argument argument) {
    HistEvent event;
    history(history_.get(), &event, operation, argument);
  }

  // Extends the name before the cursor as far as the candidates agree, or else lists them. Where no
  // name is, it indents.
  unsigned char complete() {
    const LineInfo* line = el_line(editor_.get());
    const std::string_view before(line->buffer, line->cursor);
    const std::string start(before.substr(before.find_last_of(kDelimiters) + 1));
    if (start.empty()) return insert("  ");
    std::vector<std::string> names = names_();
    std::erase_if(names, [&](const std::string& name) { return !name.starts_with(start); });
    if (names.empty()) return CC_ERROR;

    const std::string& first = names.front();
    size_t shared = std::ranges::mismatch(first, names.back()).in1 - first.begin();
    while (is_continuation_byte(first[shared])) --shared;
    if (shared > start.size()) return insert(first.substr(start.size(), shared - start.size()));
    if (names.size() == 1) return insert(" ");
    const size_t listed = std::min(names.size(), kMostListed);
    fmt::print("\n{}{}\n", fmt::join(std::span(names).first(listed), "  "),
               listed < names.size() ? fmt::format("  and {} more", names.size() - listed) : "");
    return CC_REDISPLAY;
  }

  unsigned char insert(const std::string& text) {
    return el_insertstr(editor_.get(), text.c_str()) == 0 ? CC_REFRESH : CC_ERROR;
  }

  Vm* vm_;
  std::function<std::vector<std::string>()> names_;
  std::filesystem::path history_file_;
  std::string prompt_;
  std::unique_ptr<History, decltype(&history_end)> history_{history_init(), history_end};
  std::unique_ptr<EditLine, decltype(&el_end)> editor_{el_init("jird", stdin, stdout, stderr),
                                                       el_end};
};

}  // namespace

std::unique_ptr<LineSource> make_line_editor(Vm* vm,
                                             std::function<std::vector<std::string>()> names,
                                             std::filesystem::path history_file) {
  // Source text is UTF-8, whatever the user's locale says.
  std::setlocale(LC_CTYPE, "C.UTF-8");
  return std::make_unique<LineEditor>(vm, std::move(names), std::move(history_file));
}

}  // namespace jird
