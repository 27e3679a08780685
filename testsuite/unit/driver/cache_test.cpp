#include "driver/cache.h"

#include <gtest/gtest.h>

#include <chrono>
#include <string>

#include "backend/cache_entry.h"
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
    store_entry(at(name), std::string(100, 'x'));
    set_age(name, age);
  }

  void prune_to(uintmax_t blocks) const { prune_cache(folder_.path(), blocks * kCacheBlockBytes); }

 private:
  TemporaryFolder folder_{fs::temp_directory_path()};
};

TEST_F(PruneCache, RemovesTheLeastRecentlyUsed) {
  add_100_bytes("a", 3h);
  add_100_bytes("b", 5h);
  add_100_bytes("c", 9h);
  ASSERT_EQ(load_entry(at("c")), std::string(100, 'x'));
  prune_to(3);  // the tally takes one
  EXPECT_TRUE(fs::exists(at("a")));
  EXPECT_FALSE(fs::exists(at("b")));
  EXPECT_TRUE(fs::exists(at("c")));
}

TEST_F(PruneCache, RemovesOnlyAbandonedScratchFolders) {
  fs::create_directories(at(".jird-busy/inner"));
  fs::create_directories(at(".jird-abandoned/inner"));
  set_age(".jird-abandoned", 48h);
  prune_to(0);
  EXPECT_TRUE(fs::exists(at(".jird-busy")));
  EXPECT_FALSE(fs::exists(at(".jird-abandoned")));
}

TEST_F(PruneCache, OnlyWholeEntriesAreReused) {
  add_100_bytes("sound", 0h);
  const std::string whole = read_whole_file(at("sound"));
  EXPECT_FALSE(load_entry(at("missing")));
  write_whole_file(at("renamed"), whole);
  EXPECT_FALSE(load_entry(at("renamed")));
  for (const std::string& damaged : {std::string(), whole.substr(0, 120), 'y' + whole.substr(1)}) {
    write_whole_file(at("sound"), damaged);
    EXPECT_FALSE(load_entry(at("sound")));
  }
}

}  // namespace
}  // namespace jird
