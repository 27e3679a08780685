// Takes the place of line_editor.cpp when jird is configured --without-libedit.
#include "driver/repl/line_source.h"

namespace jird {

// NOLINTBEGIN(performance-unnecessary-value-param): the real editor keeps them.
std::unique_ptr<LineSource> make_line_editor(Vm* vm, std::function<std::vector<std::string>()>,
                                             std::filesystem::path) {
  return make_plain_source(vm, true);
}
// NOLINTEND(performance-unnecessary-value-param)

}  // namespace jird
