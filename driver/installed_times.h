#pragma once

#include <filesystem>

namespace jird {

// An interface knows its sources by their sizes and times, and has to read those that differ, as
// all do once they are installed. This records the times that they have in `support_dir`, after
// rounding them to the whole seconds that tar and dpkg keep.
void record_installed_times(const std::filesystem::path& support_dir);

}  // namespace jird
