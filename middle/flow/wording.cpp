#include "middle/flow/wording.h"

#include <fmt/core.h>

#include <array>
#include <bit>
#include <vector>

#include "frontend/types/type_table.h"

namespace jird::ir {
namespace {

using namespace types;

struct Phrase {
  TypeBits atoms;
  std::string_view text;
};

// A union comes before its parts.
constexpr auto kPhrases = std::to_array<Phrase>({
    {Number, "a number"},
    {Real, "a real number"},
    {Integer, "an exact integer"},
    {Fixnum, "a fixnum"},
    {Bignum, "a bignum"},
    {Ratnum, "a fraction"},
    {Flonum, "a flonum"},
    {Cpxnum, "a complex number"},
    {Char, "a character"},
    {Symbol, "a symbol"},
    {Keyword, "a keyword"},
    {String, "a string"},
    {Bytevector, "a bytevector"},
    {List, "a list"},
    {Pair, "a pair"},
    {Null, "the empty list"},
    {Vector, "a vector"},
    {Box, "a box"},
    {HashTable, "a hash table"},
    {Port, "a port"},
    {Procedure, "a procedure"},
    {Record, "an instance"},
    {Error, "an error object"},
    {Values, "several values"},
    {Boolean, "a boolean"},
    {True, "#t"},
    {False, "#f"},
    {Void, "void"},
    {Eof, "the end-of-file object"},
    {Other, "another object"},
});

std::string either(const std::vector<std::string>& choices) {
  std::string text;
  for (size_t i = 0; i < choices.size(); ++i) {
    text += (i == 0 ? "" : i + 1 == choices.size() ? " or " : ", ") + choices[i];
  }
  return text;
}

void add_atoms(TypeBits atoms, std::vector<std::string>& choices) {
  for (const auto& [bits, text] : kPhrases) {
    if ((atoms & bits) != bits) continue;
    choices.emplace_back(text);
    atoms &= ~bits;
  }
}

std::string describe_node(TypeTable& table, TypeId type) {
  const TypeNode& node = table.node(type);
  if (node.kind == TypeKind::Exact) return describe_node(table, node.children[0]);
  if (node.kind == TypeKind::Class) return fmt::format("an instance of `{}`", node.label);
  if (node.kind == TypeKind::Values) return counted(node.children.size(), "value");
  if (type == table.list_of(kAnyType)) return "a proper list";
  return fmt::format("a value of type {}", table.print(type));
}

}  // namespace

std::string describe(const Type& type) {
  std::vector<std::string> choices;
  const TypeBits missing = Any & ~Undefined & ~type.atoms;
  const bool is_most = std::popcount(missing) < std::popcount(type.atoms);
  if (is_most && missing != Never) {
    add_atoms(missing, choices);
    return "anything but " + either(choices);
  }
  if (is_most) {
    return type.table == nullptr ? "any value" : describe_node(*type.table, type.shape);
  }
  if (type.atoms == Fixnum && type.range.low == type.range.high) {
    return fmt::format("the number {}", type.range.low);
  }
  if (type.table == nullptr) {
    add_atoms(type.atoms, choices);
  } else {
    for (const TypeId member : type.table->members(type.shape)) {
      if (member.is_atoms()) {
        add_atoms(member.raw, choices);
      } else {
        choices.push_back(describe_node(*type.table, member));
      }
    }
  }
  return choices.empty() ? "no value" : either(choices);
}

std::string mismatch(const Type& demanded, const Type& given, std::string_view role) {
  std::string wanted = describe(demanded);
  // Where the atoms agree, the range is what is wrong.
  if ((demanded.within(Integer) || given.within(Integer)) && given.overlaps(demanded.atoms)) {
    const auto [low, high] = demanded.range;
    if (high >= Type::of(Length).range.high) {
      wanted += fmt::format(" of at least {}", low);
    } else if (low <= JIRD_FIXNUM_MIN) {
      wanted += fmt::format(" of at most {}", high);
    } else if (low != high) {
      wanted += fmt::format(" from {} to {}", low, high);
    }
  }
  std::string got = describe(given);
  if (given.within(Integer) && given.range.low > demanded.range.high &&
      demanded.overlaps(Integer) && given.range.low != given.range.high) {
    got += fmt::format(" of at least {}", given.range.low);
  }
  return fmt::format("needs {}{}, but gets {}", wanted, role, got);
}

std::string wrong_count(std::span<const Arity> arities, size_t count, std::string_view noun) {
  if (arities.empty()) return "has no clause to call";
  std::vector<std::string> choices;
  for (const Arity& arity : arities) {
    const bool is_last = &arity == &arities.back();
    choices.push_back((arity.has_rest ? "at least " : "") +
                      (is_last ? counted(arity.required, noun) : std::to_string(arity.required)));
  }
  return fmt::format("takes {}, but gets {}", either(choices), count);
}

std::string counted_arguments(size_t least, std::optional<size_t> most) {
  if (!most) return "at least " + counted(least, "argument");
  return (least == *most ? "" : fmt::format("{} to ", least)) + counted(*most, "argument");
}

std::string counted(size_t count, std::string_view noun) {
  return fmt::format("{} {}{}", count, noun, count == 1 ? "" : "s");
}

}  // namespace jird::ir
