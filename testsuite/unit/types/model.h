// A second meaning for types, which shares no code with the table: their text, read as a tree, and
// tested against one value at a time.
#pragma once

#include <algorithm>
#include <random>
#include <sstream>
#include <string>
#include <vector>

namespace jird::model {

// A type or a value. A value is an atom's name, or a container or row of values.
struct Tree {
  std::string head;
  std::vector<Tree> parts = {};
  bool is_form = false;

  static Tree form(std::string head, std::vector<Tree> parts) {
    return {std::move(head), std::move(parts), true};
  }

  [[nodiscard]] std::string text() const {
    std::string result = head;
    for (const Tree& part : parts) result += ' ' + part.text();
    return is_form ? '(' + result + ')' : result;
  }
};

inline Tree read(const std::string& text) {
  std::string spaced;
  for (const char c : text)
    spaced += c == '(' || c == ')' ? std::string{' ', c, ' '} : std::string{c};
  std::istringstream words(spaced);
  std::vector<Tree> open(1);
  for (std::string word; words >> word;) {
    if (word == "(") {
      words >> word;
      open.push_back(Tree::form(word, {}));
    } else if (word == ")") {
      Tree done = std::move(open.back());
      open.pop_back();
      open.back().parts.push_back(std::move(done));
    } else {
      open.back().parts.push_back({word});
    }
  }
  return open[0].parts.at(0);
}

// The `mu` forms around a type, innermost first.
struct Around {
  const Tree* mu;
  const Around* outer;
};

inline const Around* find_mu(const std::string& name, const Around* around) {
  while (around != nullptr && around->mu->parts[0].head != name) around = around->outer;
  return around;
}

inline const Tree* field(const Tree& row, const std::string& label) {
  for (size_t i = 0; i < row.parts.size(); i += 2) {
    if (row.parts[i].head == label) return &row.parts[i + 1];
  }
  return nullptr;
}

inline bool holds(const Tree& type, const Tree& value, const Around* around = nullptr) {
  const std::string& head = type.head;
  const auto has_value = [&](const Tree& part) { return holds(part, value, around); };
  const auto fits = [&](const Tree& part, const Tree& item) { return holds(part, item, around); };
  if (head == "any") return true;
  if (const Around* binder = find_mu(head, around)) return holds(*binder->mu, value, binder->outer);
  if (head == "mu") {
    const Around inner{&type, around};
    return holds(type.parts[1], value, &inner);
  }
  if (head == "or") return std::ranges::any_of(type.parts, has_value);
  if (head == "and") return std::ranges::all_of(type.parts, has_value);
  if (head == "not") return !has_value(type.parts[0]);
  if (head == "list" || head == "list-of") {
    const bool is_fixed = head == "list" && type.is_form;
    const Tree* rest = &value;
    size_t count = 0;
    for (; rest->head == "pair"; rest = &rest->parts[1], ++count) {
      if (is_fixed && count == type.parts.size()) return false;
      if (type.is_form && !fits(type.parts[is_fixed ? count : 0], rest->parts[0])) return false;
    }
    return rest->head == "null" && (!is_fixed || count == type.parts.size());
  }
  if (head == "vector-of") {
    return value.head == "vector" && std::ranges::all_of(value.parts, [&](const Tree& item) {
             return fits(type.parts[0], item);
           });
  }
  if (head == ":values") return value.head == "values";
  if (head == ":object") return value.head == "record" || value.head == "variant";
  if (head != value.head) return false;
  if (head != "record" && head != "variant") {
    return !type.is_form || std::ranges::equal(type.parts, value.parts, fits);
  }
  for (size_t i = 0; i < value.parts.size(); i += 2) {
    const Tree* wanted = field(type, value.parts[i].head);
    if (wanted != nullptr ? !fits(*wanted, value.parts[i + 1]) : field(type, "&") == nullptr)
      return false;
  }
  for (size_t i = 0; head == "record" && i < type.parts.size(); i += 2) {
    if (type.parts[i].head != "&" && field(value, type.parts[i].head) == nullptr) return false;
  }
  return true;
}

class Generator {
 public:
  explicit Generator(unsigned seed) : random_(seed) {}

  bool allows_negation = true;
  bool allows_unlisted = true;  // types such as `any`, whose values cannot be spelled out by kind
  std::vector<std::string> more_leaves;

  Tree type(int depth) { return type(depth, {}, {}); }

  // A value that is likely to be in the type.
  Tree sample(const Tree& type, int depth, const Around* around = nullptr) {
    const std::string& head = type.head;
    const auto part = [&](const Tree& inner) { return sample(inner, depth - 1, around); };
    if (depth <= 0) return {pick({"null", "char", "string", "symbol"})};
    if (const Around* binder = find_mu(head, around))
      return sample(*binder->mu, depth, binder->outer);
    if (head == "mu") {
      const Around inner{&type, around};
      return sample(type.parts[1], depth, &inner);
    }
    if (head == "or" || head == "and")
      return sample(type.parts[below(type.parts.size())], depth, around);
    if (head == "not" && below(2) == 0) return mutate(sample(type.parts[0], depth, around));
    if (head == "any" || head == "not" || head == "never") {
      return sample(this->type(below(2)), std::min(depth, 3));
    }
    if (head == "record" || head == "variant") return sample_row(type, depth, around);
    std::vector<Tree> parts;
    if (!type.is_form || head.ends_with("-of")) {
      const size_t count = head == "pair" ? 2 : head == "box" ? 1 : below(4);
      if (head == "null" || head == "char" || head == "string" || head == "symbol") return type;
      for (size_t i = 0; i < count; ++i)
        parts.push_back(part(type.is_form ? type.parts[0] : Tree{"any"}));
    } else {
      for (const Tree& inner : type.parts) parts.push_back(part(inner));
    }
    if (!head.starts_with("list")) return Tree::form(head == "vector-of" ? "vector" : head, parts);
    Tree list{"null"};
    for (; !parts.empty(); parts.pop_back()) list = Tree::form("pair", {parts.back(), list});
    return list;
  }

 private:
  using Names = std::vector<std::string>;

  size_t below(size_t limit) { return random_() % limit; }
  std::string pick(const Names& names) { return names[below(names.size())]; }

  // `guarded` are the variables that may be used here, and `waiting` those that need a container.
  Tree type(int depth, Names guarded, Names waiting) {
    if (depth <= 0) {
      if (!guarded.empty() && below(2) == 0) return {pick(guarded)};
      if (!more_leaves.empty() && below(3) == 0) return {pick(more_leaves)};
      if (!allows_unlisted) return {pick({"null", "char", "string"})};
      return {pick(
          {"any", "null", "null", "char", "char", "string", "string", "symbol", "pair", "list"})};
    }
    const std::string head =
        pick({"or", "or", "or", "and", "not", "pair", "pair", "pair", "list", "list-of", "list-of",
              "vector", "vector-of", "box", "values", "record", "variant", "mu", "mu"});
    if ((head == "not" && !allows_negation) || (head == "vector-of" && !allows_unlisted))
      return type(depth, guarded, waiting);
    if (head == "mu") {
      waiting.push_back("t" + std::to_string(++names_));
      const Tree body =
          Tree::form("or", {type(0, guarded, {}), type(depth - below(2), guarded, waiting)});
      return Tree::form(head, {{waiting.back()}, body});
    }
    if (head != "or" && head != "and" && head != "not") {
      guarded.insert(guarded.end(), waiting.begin(), waiting.end());
      waiting.clear();
    }
    const auto part = [&] { return type(depth - 1 - (below(4) == 0 ? 1 : 0), guarded, waiting); };
    std::vector<Tree> parts;
    if (head == "record" || head == "variant") {
      for (const char* label : {"x:", "y:"}) {
        if (below(3) != 0) parts.insert(parts.end(), {{label}, part()});
      }
      if (allows_unlisted && below(2) == 0) parts.insert(parts.end(), {{"&"}, {"_"}});
      return Tree::form(head, parts);
    }
    const bool is_unary = head == "not" || head == "box" || head.ends_with("-of");
    const size_t count = is_unary ? 1 : head == "list" || head == "vector" ? below(3) : 2;
    for (size_t i = 0; i < count; ++i) parts.push_back(part());
    return Tree::form(head, parts);
  }

  Tree sample_row(const Tree& row, int depth, const Around* around) {
    std::vector<Tree> fields;
    for (const char* label : {"x:", "y:", "z:"}) {
      const Tree* type = field(row, label);
      if (type == nullptr && (field(row, "&") == nullptr || below(2) == 0)) continue;
      fields.insert(fields.end(),
                    {{label}, sample(type != nullptr ? *type : Tree{"any"}, depth - 1, around)});
    }
    if (row.head == "record") return Tree::form(row.head, fields);
    if (fields.empty()) return {"null"};
    const size_t chosen = 2 * below(fields.size() / 2);
    return Tree::form(row.head, {fields[chosen], fields[chosen + 1]});
  }

  Tree mutate(Tree value) {
    if (value.parts.empty() || below(4) == 0) return sample({"any"}, 2);
    Tree& part = value.parts[below(value.parts.size())];
    if (!part.head.ends_with(':')) part = mutate(part);
    return value;
  }

  std::mt19937 random_;
  int names_ = 0;
};

}  // namespace jird::model
