#include "frontend/types/type_printer.h"

#include <fmt/format.h>

#include <algorithm>
#include <bit>
#include <utility>

#include "frontend/types/type_store.h"
#include "frontend/types/type_words.h"
#include "runtime/io/print_atom.h"

namespace jird {
namespace {

using enum TypeKind;
using Words = std::vector<std::string>;

std::string form(std::string_view head, const Words& words) {
  return fmt::format("({}{}{})", head, words.empty() ? "" : " ", fmt::join(words, " "));
}

std::string symbol_of(const TypeNode& node) { return written_name(node.label, false); }
std::string label_of(const TypeNode& node) { return written_name(node.label, true); }

class Printer {
 public:
  Printer(TypeTable& table, size_t max_nodes, bool hides_variables)
      : table_(table), nodes_left_(max_nodes), hides_variables_(hides_variables) {}

  std::string print(TypeId type) {
    if (nodes_left_ == 0) return "...";
    --nodes_left_;
    if (type.is_atoms()) return print_members("or", {&type, 1});
    const TypeNode& node = table_.node(type);
    const TypeList parts = node.children;
    switch (node.kind) {
      case Unknown:
        return "?";
      case Or:
        return print_members("or", parts);
      case And:
        return print_members("and", parts);
      case Pair:
        return print_pair(type);
      case ListOf:
        return parts[0] == kAnyType ? "list" : form("list-of", each(parts));
      case Class:
        return (node.number & class_traits::System) != 0 ? ':' + node.label : symbol_of(node);
      case Exact:
        return print(parts[0]);
      case Record:
      case Variant:
        return form(keyword_of(node.kind), with_tail(each(but_last(parts)), parts.back()));
      case Field:
        return label_of(node) + ' ' + print(parts[0]);
      case Key:
        return form("key", {label_of(node), print(parts[0])});
      case Arrow:
      case Handler:
        return form(keyword_of(node.kind), with_effects(each(but_last(parts)), parts.back()));
      case Effects:
        return fmt::format("{}", fmt::join(with_effects({}, type), " "));
      case Variable:
        return hides_variables_ ? "_" : node.label;
      case Bound:
        return node.number < bound_.size() ? bound_[bound_.size() - 1 - node.number] : "_";
      case Mu:
      case Forall:
      case Exists:
      case Lambda:
        return print_binder(node);
      case Apply:
        return form(print(parts[0]), each(parts.subspan(1)));
      case Named:
        return parts.empty() ? symbol_of(node) : form(symbol_of(node), each(parts));
      case Qualified: {
        Words words = sorted(but_last(parts));
        words.push_back(print(parts.back()));
        return form("=>", words);
      }
      case Lacks:
        return form("lacks", {print(parts[0]), label_of(node)});
      case Where:
        return form("where", {print(parts[0]), symbol_of(node)});
      case Cap:
        return form("cap", {symbol_of(node), print(parts[0])});
      default:
        return form(keyword_of(node.kind), each(parts));
    }
  }

 private:
  using Members = std::vector<std::pair<size_t, std::string>>;  // each with its rank

  static TypeList but_last(TypeList types) { return types.first(types.size() - 1); }

  Words each(TypeList types) {
    Words words;
    for (const TypeId type : types) words.push_back(print(type));
    return words;
  }

  Words sorted(TypeList types) {
    Words words = each(types);
    // By name, whether or not it has arguments.
    std::ranges::sort(words, {}, [](std::string_view word) {
      return word.substr(word.starts_with('(') ? 1 : 0);
    });
    return words;
  }

  Words with_tail(Words words, TypeId tail) {
    if (tail != kNeverType) words.push_back("& " + (tail == kAnyType ? "_" : print(tail)));
    return words;
  }

  Words with_effects(Words words, TypeId effects) {
    if (effects == kNeverType) return words;
    words.emplace_back("!");
    if (table_.kind(effects) != Effects) return with_tail(std::move(words), effects);
    const TypeList parts = table_.node(effects).children;
    for (std::string& effect : sorted(but_last(parts))) words.push_back(std::move(effect));
    return with_tail(std::move(words), parts.back());
  }

  void add_atoms(TypeBits atoms, Members& members) {
    // No program sees the mark of a variable without a value.
    if (atoms != types::Undefined) atoms &= ~types::Undefined;
    const TypeBits others = types::Any & ~types::Undefined & ~atoms;
    const bool is_negation =
        (atoms & types::Other) != 0 &&
        ((atoms & types::Error) != 0 || std::popcount(atoms) > std::popcount(others));
    if (atoms == types::Never) {
      members.emplace_back(0, "never");
    } else if (is_negation) {
      members.emplace_back(kOrderedAtoms, others == 0 ? "any" : form("not", {print({others})}));
    } else {
      for (size_t rank = 0; const auto& [name, named] : atom_names()) {
        if ((named & ~atoms) == 0) {
          members.emplace_back(std::min(rank, kOrderedAtoms), name);
          atoms &= ~named;
        }
        ++rank;
      }
    }
  }

  std::string print_members(std::string_view head, TypeList types) {
    Members members;
    for (const TypeId type : types) {
      if (type.is_atoms() && head == "or") {
        add_atoms(type.raw, members);
      } else {
        const bool is_ranked = type.is_atoms() && (type.raw & (types::Pair - 1)) != 0;
        members.emplace_back(is_ranked ? 0 : kOrderedAtoms, print(type));
      }
    }
    std::ranges::sort(members);
    Words words;
    for (auto& [_, text] : members) words.push_back(std::move(text));
    return words.size() == 1 ? words[0] : form(head, words);
  }

  std::string print_pair(TypeId type) {
    Words cars;
    for (; table_.kind(type) == Pair && nodes_left_ > 0; type = table_.node(type).children[1]) {
      cars.push_back(print(table_.node(type).children[0]));
    }
    if (type == TypeId::of(types::Null)) return form("list", cars);
    std::string text;
    for (const std::string& car : cars) text += "(pair " + car + ' ';
    return text + print(type) + std::string(cars.size(), ')');
  }

  std::string print_binder(const TypeNode& node) {
    const size_t outer = bound_.size();
    const size_t count = binder_count(node);
    for (size_t i = count; i-- > 0;) bound_.push_back(variable_name(outer + i));
    Words variables;
    for (size_t i = 0; i < count; ++i) {
      const std::string name = variable_name(outer + i);
      const bool has_bound = node.kind != Mu && node.children[i] != kAnyType;
      variables.push_back(has_bound ? form(name, {"<=", print(node.children[i])}) : name);
    }
    const std::string body = print(node.children.back());
    bound_.resize(outer);
    const std::string names = fmt::format("{}", fmt::join(variables, " "));
    return form(keyword_of(node.kind), {node.kind == Mu ? names : '(' + names + ')', body});
  }

  TypeTable& table_;
  size_t nodes_left_;
  bool hides_variables_;
  Words bound_;  // the last has index 0
};

}  // namespace

std::string variable_name(size_t index) {
  constexpr size_t kLetters = 26;
  const std::string letter(1, static_cast<char>('a' + index % kLetters));
  return index < kLetters ? letter : letter + std::to_string(index / kLetters);
}

std::string outline(TypeTable& table, TypeId type) { return Printer(table, 16, true).print(type); }

std::string TypeTable::print(TypeId type) {
  return Printer(*this, kMaxTypeSize, false).print(type);
}

}  // namespace jird
