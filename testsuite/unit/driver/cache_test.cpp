#include "driver/cache.h"

#include <gtest/gtest.h>

#include <string>

#include "backend/files.h"

namespace jird {
namespace {

namespace fs = std::filesystem;
using namespace std::chrono_literals;

class PruneCache : public testing::Test {
 protected:
  [[nodiscard]] fs::path at(const char* name) const { return folder_.path() / name; }

  void set_age(const char* name, std::chrono::minutes age) const {
    fs::last_write_time(at(name), fs::file_time_type::clock::now() - age);
  }

  void add_100_bytes(const char* name, std::chrono::minutes age) const {
    write_whole_file(at(name), std::string(100, 'x'));
    set_age(name, age);
  }

  void prune_to(uintmax_t bytes) const { prune_cache(folder_.path(), bytes); }

 private:
  TemporaryFolder folder_{fs::temp_directory_path()};
};

TEST_F(PruneCache, RemovesTheLeastRecentlyUsed) {
  add_100_bytes("a", 3h);
  add_100_bytes("b", 5h);
  add_100_bytes("c", 9h);
  ASSERT_TRUE(mark_used(at("c")));
  prune_to(200);
  EXPECT_TRUE(fs::exists(at("a")));
  EXPECT_FALSE(fs::exists(at("b")));
  EXPECT_TRUE(fs::exists(at("c")));
}

TEST_F(PruneCache, SparesWhatAnotherBuildMayBeLinking) {
  add_100_bytes("fresh", kCacheGrace / 2);
  prune_to(0);
  EXPECT_TRUE(fs::exists(at("fresh")));
}

TEST_F(PruneCache, RemovesOnlyAbandonedScratchFolders) {
  fs::create_directories(at("busy/inner"));
  fs::create_directories(at("abandoned/inner"));
  set_age("abandoned", 48h);
  prune_to(1000);
  EXPECT_TRUE(fs::exists(at("busy")));
  EXPECT_FALSE(fs::exists(at("abandoned")));
}

TEST_F(PruneCache, MissingAndEmptyFilesAreNotReused) {
  write_whole_file(at("empty"), "");
  EXPECT_FALSE(mark_used(at("empty")));
  EXPECT_FALSE(mark_used(at("missing")));
}

}  // namespace
}  // namespace jird
