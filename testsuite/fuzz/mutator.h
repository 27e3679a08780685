// Changes that keep an input's structure, so that it gets past the first checks.
#pragma once

#include <random>
#include <string>
#include <string_view>

#include "testsuite/fuzz/target.h"

namespace jird::fuzz {

// Each change gives a new input.
class Mutator {
 public:
  Mutator(std::string_view input, unsigned seed) : input_(input), random_(seed) {}

  size_t pick(size_t count) { return random_() % count; }

  // The input is not empty. Its size stays, so offsets in it do.
  std::string change_byte();
  // Drops, repeats, replaces or wraps a datum, and leaves the brackets balanced.
  std::string change_datum(const Words& words);
  // Puts a datum of the other text beside one of its own, or in its place.
  std::string graft(std::string_view other);

 private:
  std::string_view pick_datum(std::string_view text);
  [[nodiscard]] std::string replace(std::string_view datum, std::string_view text) const;

  std::string_view input_;
  std::minstd_rand random_;
};

}  // namespace jird::fuzz
