// One line on the terminal that says what a build is doing.
#pragma once

#include <string_view>

namespace jird {

// Progress is shown only while one of these exists, and if stderr is a terminal. It leaves no
// trace.
class ProgressLine {
 public:
  ProgressLine();
  ProgressLine(const ProgressLine&) = delete;
  ProgressLine& operator=(const ProgressLine&) = delete;
  ~ProgressLine();
};

// Replaces the line. Clear it with an empty text before printing anything else.
void show_progress(std::string_view text);

}  // namespace jird
