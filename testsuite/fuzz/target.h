// What the targets of libFuzzer have in common. See docs/testing.md.
#pragma once

#include <cstddef>
#include <filesystem>
#include <memory>
#include <string>
#include <string_view>
#include <vector>

namespace jird::fuzz {

using Words = std::vector<std::string>;

struct Target {
  std::string_view name;
  void (*run)(std::string_view input);
  // What the mutator may put in a text. Null if the input is binary.
  Words (*words)();
  unsigned blind_percent;  // of the changes, which ignore the structure of the input
};

extern const Target kReader;
extern const Target kExpander;
extern const Target kTypes;
extern const Target kInterface;

// Writes the content of an interface for each source in a folder that gives one.
void save_interfaces(const std::filesystem::path& from, const std::filesystem::path& to);

// Ends the process with a finding, unless the property holds.
void expect(bool holds, std::string_view property, std::string_view evidence = {});
void expect_same(std::string_view a, std::string_view b, std::string_view property);

// For what is slow to make, but grows with use.
template <typename Fixture>
Fixture& renewed_every(size_t uses) {
  static std::unique_ptr<Fixture> fixture;
  static size_t count = 0;
  if (count++ % uses == 0) {
    fixture.reset();
    fixture = std::make_unique<Fixture>();
  }
  return *fixture;
}

}  // namespace jird::fuzz
