#include "backend/progress.h"

#include <sys/ioctl.h>
#include <unistd.h>

#include <atomic>
#include <cstdio>
#include <cstdlib>
#include <mutex>
#include <string>

namespace jird {
namespace {

std::atomic<int> progress_lines = 0;

// The call fails unless stderr is our terminal, and a job in the background keeps quiet.
bool has_terminal() {
  const char* kind = std::getenv("TERM");
  return tcgetpgrp(STDERR_FILENO) == getpgrp() &&
         (kind == nullptr || kind != std::string_view("dumb"));
}

}  // namespace

ProgressLine::ProgressLine() { ++progress_lines; }

ProgressLine::~ProgressLine() {
  show_progress({});
  --progress_lines;
}

void show_progress(std::string_view text) {
  static std::mutex showing;
  static bool is_shown = false;
  const std::scoped_lock lock(showing);
  if (progress_lines == 0 || (text.empty() && !is_shown) || !has_terminal()) return;
  is_shown = !text.empty();
  // A line that wraps could not be erased.
  winsize size{};
  if (ioctl(STDERR_FILENO, TIOCGWINSZ, &size) == 0 && size.ws_col > 0) {
    text = text.substr(0, size.ws_col - 1);
  }
  std::fputs(std::string("\r\033[K").append(text).c_str(), stderr);
}

}  // namespace jird
