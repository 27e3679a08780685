#include "runtime/text/unicode.h"

#include <algorithm>
#include <span>

#include "runtime/text/utf8.h"

namespace jird {
namespace {

// Adds `offset` to every `stride`th code from `first` to `last`.
struct CaseRun {
  uint32_t first;
  uint32_t last : 24;
  uint32_t stride : 8;
  int32_t offset;
};

// A full mapping that is not the simple one. Unused places hold 0.
struct SpecialCase {
  uint16_t code;
  std::array<uint16_t, 3> mapped;
};

#include "unicode_tables.inc"

// A set lists in order each code at which membership changes.
bool contains(std::span<const uint32_t> set, uint32_t code) {
  return (std::ranges::upper_bound(set, code) - set.begin()) % 2 != 0;
}

uint32_t search_runs(std::span<const CaseRun> runs, uint32_t code) {
  const auto after = std::ranges::upper_bound(runs, code, {}, &CaseRun::first);
  if (after == runs.begin()) return code;
  const CaseRun& run = after[-1];
  return code <= run.last && (code - run.first) % run.stride == 0 ? code + run.offset : code;
}

consteval CommonCases tabulate(std::span<const SpecialCase> specials,
                               std::span<const CaseRun> runs) {
  CommonCases table{};
  for (size_t code = 0; code < table.size(); ++code) table[code] = code;
  for (const CaseRun& run : runs) {
    for (size_t code = run.first; code <= run.last && code < table.size(); code += run.stride) {
      table[code] = code + run.offset;
    }
  }
  for (const SpecialCase& special : specials) {
    if (special.code < table.size()) table[special.code] = 0;
  }
  return table;
}

using CommonSet = std::array<uint64_t, (CommonCases().size() + 63) / 64>;

consteval CommonSet tabulate(std::span<const uint32_t> set) {
  CommonSet bits{};
  for (size_t i = 0; i + 1 < set.size(); i += 2) {
    for (uint32_t code = set[i]; code < set[i + 1] && code < 64 * bits.size(); ++code) {
      bits[code / 64] |= uint64_t{1} << code % 64;
    }
  }
  return bits;
}

template <const auto& Set>
bool contains_commonly(uint32_t code) {
  static constexpr CommonSet kBits = tabulate(Set);
  return code < 64 * kBits.size() ? (kBits[code / 64] >> code % 64 & 1) != 0 : contains(Set, code);
}

uint32_t map_simply(const CommonCases& common, std::span<const CaseRun> runs, uint32_t code) {
  return code < common.size() && common[code] != 0 ? common[code] : search_runs(runs, code);
}

[[gnu::noinline]] MappedChars search_fully(std::span<const SpecialCase> specials,
                                           std::span<const CaseRun> runs, uint32_t code) {
  const auto special = std::ranges::lower_bound(specials, code, {}, &SpecialCase::code);
  if (special == specials.end() || special->code != code) return {{search_runs(runs, code)}, 1};
  MappedChars result{};
  for (const uint16_t mapped : special->mapped) {
    if (mapped != 0) result.codes[result.size++] = mapped;
  }
  return result;
}

MappedChars map_fully(const CommonCases& common, std::span<const SpecialCase> specials,
                      std::span<const CaseRun> runs, uint32_t code) {
  if (code < common.size() && common[code] != 0) return {{common[code]}, 1};
  return search_fully(specials, runs, code);
}

}  // namespace

constexpr CommonCases kCommonUpper = tabulate(kUpperSpecials, kUpperRuns);
constexpr CommonCases kCommonLower = tabulate(kLowerSpecials, kLowerRuns);
constexpr CommonCases kCommonFold = tabulate(kFoldSpecials, kFoldRuns);

bool is_alphabetic(uint32_t code) { return contains_commonly<kAlphabetic>(code); }
bool is_whitespace(uint32_t code) { return contains(kWhiteSpace, code); }
bool is_upper_case(uint32_t code) { return contains_commonly<kUppercase>(code); }
bool is_lower_case(uint32_t code) { return contains_commonly<kLowercase>(code); }
bool is_cased(uint32_t code) { return contains_commonly<kCased>(code); }
bool is_case_ignorable(uint32_t code) { return contains_commonly<kCaseIgnorable>(code); }

std::span<const uint32_t> changes_of(UnicodeSet set) {
  static constexpr auto kSets = std::to_array<std::span<const uint32_t>>(
      {kLowercase, kUppercase, kTitlecase, kAlphabetic, kDigit, kGraphic, kWhiteSpace, kPunctuation,
       kSymbol, kSpace});
  return kSets[static_cast<size_t>(set)];
}

// Unicode keeps each script's ten digits together and in order.
int decimal_digit_value(uint32_t code) {
  const auto* after = std::ranges::upper_bound(kDigitZeros, code);
  if (after == std::begin(kDigitZeros) || code - after[-1] > 9) return -1;
  return static_cast<int>(code - after[-1]);
}

uint32_t upcase_char(uint32_t code) { return map_simply(kCommonUpper, kUpperRuns, code); }
uint32_t downcase_char(uint32_t code) { return map_simply(kCommonLower, kLowerRuns, code); }
uint32_t fold_char(uint32_t code) { return map_simply(kCommonFold, kFoldRuns, code); }

MappedChars upcase_fully(uint32_t code) {
  return map_fully(kCommonUpper, kUpperSpecials, kUpperRuns, code);
}
MappedChars downcase_fully(uint32_t code) {
  return map_fully(kCommonLower, kLowerSpecials, kLowerRuns, code);
}
MappedChars fold_fully(uint32_t code) {
  return map_fully(kCommonFold, kFoldSpecials, kFoldRuns, code);
}

std::string fold_text(std::string_view text) {
  std::string folded;
  decode_each(text, [&](uint32_t code) {
    for (const uint32_t mapped : fold_fully(code)) append_utf8(folded, mapped);
  });
  return folded;
}

}  // namespace jird
