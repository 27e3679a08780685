// The entry points that libFuzzer calls.
#include <fmt/core.h>

#include <algorithm>
#include <cstdint>
#include <cstdio>
#include <cstdlib>

#include "frontend/deep_stack.h"
#include "testsuite/fuzz/confinement.h"
#include "testsuite/fuzz/mutator.h"
#include "testsuite/fuzz/target.h"

namespace jird::fuzz {
namespace {

const Target* chosen = nullptr;

std::string_view text_at(const uint8_t* data, size_t size) {
  return {reinterpret_cast<const char*>(data), size};
}

size_t hand_back(std::string_view text, uint8_t* data, size_t max_size) {
  return text.size() > max_size ? 0 : std::ranges::copy(text, data).out - data;
}

}  // namespace

void expect(bool holds, std::string_view property, std::string_view evidence) {
  if (holds) return;
  fmt::print(stderr, "This does not hold: {}\n{}\n", property, evidence);
  std::abort();
}

void expect_same(std::string_view a, std::string_view b, std::string_view property) {
  if (a != b) expect(false, property, fmt::format("{}\n-- but --\n{}", a, b));
}

extern "C" {

int __real_main(int argc, char** argv);

// libFuzzer's own `main` runs on the compiler's stack.
int __wrap_main(int argc, char** argv) {
  const std::string name = std::filesystem::path(argv[0]).filename();
  for (const Target* target : {&kReader, &kExpander, &kTypes, &kInterface}) {
    if (target->name == name) chosen = target;
  }
  return run_on_deep_stack([&] {
    if (chosen != nullptr) return __real_main(argc, argv);
    if (name != "save-interfaces" || argc != 3) {
      std::fputs("Call this by the name of a target, or as: save-interfaces FROM TO\n", stderr);
      return 1;
    }
    const Confinement confinement;
    save_interfaces(argv[1], argv[2]);
    return 0;
  });
}

int LLVMFuzzerTestOneInput(const uint8_t* data, size_t size) {
  const Confinement confinement;
  chosen->run(text_at(data, size));
  return 0;
}

size_t LLVMFuzzerMutate(uint8_t* data, size_t size, size_t max_size);

size_t LLVMFuzzerCustomMutator(uint8_t* data, size_t size, size_t max_size, unsigned seed) {
  static const Words kWords = chosen->words != nullptr ? chosen->words() : Words();
  Mutator mutator(text_at(data, size), seed);
  if (size == 0 || mutator.pick(100) < chosen->blind_percent) {
    return LLVMFuzzerMutate(data, size, max_size);
  }
  return hand_back(kWords.empty() ? mutator.change_byte() : mutator.change_datum(kWords), data,
                   max_size);
}

size_t LLVMFuzzerCustomCrossOver(const uint8_t* data, size_t size, const uint8_t* other,
                                 size_t other_size, uint8_t* out, size_t max_size, unsigned seed) {
  if (chosen->words == nullptr) return 0;
  return hand_back(Mutator(text_at(data, size), seed).graft(text_at(other, other_size)), out,
                   max_size);
}
}

}  // namespace jird::fuzz
