#include "backend/c/type_test.h"

#include <fmt/core.h>

#include <array>
#include <bit>

namespace jird::c {
namespace {

using namespace types;

// The commonest atoms of a union come first.
constexpr auto kDirectTests = std::to_array<std::pair<TypeBits, std::string_view>>({
    {Fixnum, "JIRD_HAS_TAG({}, JIRD_TAG_FIXNUM)"},
    {Flonum, "JIRD_HAS_TAG({}, JIRD_TAG_FLONUM)"},
    {Pair, "JIRD_HAS_TAG({}, JIRD_TAG_PAIR)"},
    {Vector, "JIRD_HAS_TAG({}, JIRD_TAG_VECTOR)"},
    {Procedure, "JIRD_HAS_TAG({}, JIRD_TAG_PROCEDURE)"},
    {Record, "JIRD_HAS_TAG({}, JIRD_TAG_RECORD)"},
    {Char, "jird_is_char({})"},
    {Null, "{} == JIRD_NULL"},
    {False, "{} == JIRD_FALSE"},
    {True, "{} == JIRD_TRUE"},
    {Void, "{} == JIRD_VOID"},
    {Eof, "{} == JIRD_EOF"},
    {Undefined, "{} == JIRD_UNDEFINED"},
});

constexpr auto kKinds = std::to_array<std::pair<TypeBits, jird_kind>>({
    {Flonum, JIRD_BOXED_FLONUM},
    {Bignum, JIRD_POSITIVE_BIGNUM},
    {Bignum, JIRD_NEGATIVE_BIGNUM},
    {Ratnum, JIRD_RATNUM},
    {Cpxnum, JIRD_CPXNUM},
    {Symbol, JIRD_SYMBOL},
    {String, JIRD_STRING},
    {Bytevector, JIRD_BYTEVECTOR},
    {Port, JIRD_PORT},
    {Error, JIRD_ERROR},
    {Values, JIRD_VALUES},
    {Keyword, JIRD_KEYWORD},
    {Box, JIRD_BOX},
    {HashTable, JIRD_TABLE},
});

std::string is_any_of(const std::string& value, TypeBits atoms) {
  std::string test;
  const auto add = [&](const std::string& alternative) {
    test += (test.empty() ? "" : " || ") + alternative;
  };
  for (const auto& [atom, format] : kDirectTests) {
    if ((atoms & atom) != 0) add(fmt::format(fmt::runtime(format), value));
  }
  uint64_t kinds = 0;
  for (const auto& [atom, kind] : kKinds) kinds |= (atoms & atom) != 0 ? uint64_t{1} << kind : 0;
  if (std::has_single_bit(kinds)) {
    add(fmt::format("jird_is_kind({}, {})", value, std::countr_zero(kinds)));
  } else if (kinds != 0) {
    add(fmt::format("(jird_is_object({0}) && {1:#x}ul >> jird_kind_of({0}) & 1)", value, kinds));
  }
  return test.empty() ? "0" : '(' + test + ')';
}

}  // namespace

std::string type_test(const std::string& value, TypeBits tested, TypeBits known) {
  const std::string inside = is_any_of(value, tested & known & Any);
  const std::string outside = '!' + is_any_of(value, ~tested & known & Any);
  // `Other` is what no test covers, so it has to be on the side that is not tested for.
  const bool tests_inside =
      (known & Other) != 0 ? (tested & Other) == 0 : inside.size() <= outside.size();
  std::string test = tests_inside ? inside : outside;
  if ((tested & Byte) == Byte) return fmt::format("({} && {} <= 255 << 3)", test, value);
  if ((tested & Natural) == Natural) return fmt::format("({} && (int64_t){} >= 0)", test, value);
  return test;
}

}  // namespace jird::c
