#include "frontend/expand/pattern.h"

#include <algorithm>

#include "frontend/expand/syntax_tree.h"
#include "frontend/macros/value_tree.h"
#include "runtime/prims.h"

namespace jird {

constexpr CoreForm kEllipsis{.name = "...",
                             .usage = "pattern ...",
                             .doc = "In a pattern or a template, repeats what stands before it."};
constexpr CoreForm kUnderscore{
    .name = "_", .usage = "_", .doc = "In a pattern, matches anything and binds nothing."};

namespace {

constexpr SourceError<std::string> kDuplicateVariable{"duplicate-pattern-variable",
                                                      "the pattern variable `{}` appears twice"};
constexpr SourceError<> kEllipsisWithoutPattern{"stray-ellipsis",
                                                "this ellipsis follows no pattern"};
constexpr SourceError<> kSecondEllipsis{"second-ellipsis",
                                        "a list pattern may have only one ellipsis"};
constexpr SourceError<> kCircularPattern{"circular-pattern", "a pattern cannot be circular"};
constexpr SourceError<std::string> kNoMatchingRule{"no-matching-rule",
                                                   "no rule of `{}` matches this use"};
constexpr size_t kMaxPatternsShown = 5;

}  // namespace

bool RuleKeywords::is_ellipsis(Expander& x, const Syntax* syntax) const {
  if (!syntax->is_identifier()) return false;
  const bool matches = ellipsis ? syntax->name() == ellipsis : means(x, syntax, kEllipsis);
  return matches && !literals.contains(syntax->name());
}

bool RuleKeywords::means(Expander& x, const Syntax* id, const CoreForm& keyword) const {
  const Meaning meaning = context ? x.environment.resolve(id->name(), *context).meaning : Meaning();
  if (std::holds_alternative<Unbound>(meaning)) return x.store.is_spelled(id, keyword.name);
  return meaning == Meaning(&keyword);
}

class Pattern::Compiler {
 public:
  Compiler(Expander& x, Pattern& pattern, const RuleKeywords& keywords)
      : x_(x), variables_(pattern.variables_), keywords_(keywords) {}

  Node compile(Syntax* syntax, uint32_t depth, const Syntax* repetition) {
    const Expander::Nesting nesting(x_, syntax);
    x_.spend(Work::Expression);
    switch (syntax->kind()) {
      case Syntax::Kind::Identifier:
        return identifier(syntax, depth, repetition);
      case Syntax::Kind::Pair:
        return list(syntax, depth, repetition);
      case Syntax::Kind::Vector: {
        Node vector{Node::Kind::Vector, syntax};
        vector.parts.push_back(compile(syntax->elements(), depth, repetition));
        return vector;
      }
      case Syntax::Kind::Cycle:
        x_.reject(kCircularPattern, syntax);
      default:
        return {Node::Kind::Datum, syntax};
    }
  }

 private:
  Node identifier(Syntax* id, uint32_t depth, const Syntax* repetition) {
    if (keywords_.literals.contains(id->name())) return {Node::Kind::Literal, id};
    if (keywords_.is_ellipsis(x_, id)) x_.reject(kEllipsisWithoutPattern, id);
    if (keywords_.means(x_, id, kUnderscore)) return {Node::Kind::Anything, id};
    const uint32_t index = variables_.size();
    if (!variables_.emplace(id->name(), PatternVariable{index, depth, repetition}).second) {
      x_.reject(kDuplicateVariable, id, x_.spelling(id));
    }
    return {Node::Kind::Variable, id, index};
  }

  Node list(Syntax* syntax, uint32_t depth, const Syntax* repetition) {
    Node list{Node::Kind::List, syntax};
    for (; syntax->is_pair(); syntax = syntax->cdr()) {
      Syntax* item = syntax->car();
      if (!syntax->cdr()->is_pair() || !keywords_.is_ellipsis(x_, syntax->cdr()->car())) {
        list.parts.push_back(compile(item, depth, repetition));
        continue;
      }
      syntax = syntax->cdr();
      if (list.repeated != Node::kNoRepetition) x_.reject(kSecondEllipsis, syntax->car());
      list.repeated = list.parts.size();
      list.variable = variables_.size();
      list.parts.push_back(compile(item, depth + 1, repetition ? repetition : item));
      list.end_variable = variables_.size();
    }
    list.parts.push_back(compile(syntax, depth, repetition));
    return list;
  }

  Expander& x_;
  PatternVariables& variables_;
  const RuleKeywords& keywords_;
};

template <typename Tree>
class Pattern::Matcher {
 public:
  using Ref = typename Tree::Ref;

  Matcher(const Tree& tree, std::vector<Ref>& matches) : tree_(tree), matches_(matches) {}

  bool match(const Node& node, Ref input) {
    tree_.x.spend(Work::Match);
    switch (node.kind) {
      case Node::Kind::Anything:
        return true;
      case Node::Kind::Variable:
        matches_[node.variable] = input;
        return true;
      case Node::Kind::Literal:
        return tree_.is_literal(input, node.syntax);
      case Node::Kind::Datum:
        return equals_atom(tree_.atom(input), node.syntax);
      case Node::Kind::Vector:
        return tree_.is_vector(input) && match(node.parts[0], tree_.elements(input));
      case Node::Kind::List:
        return match_list(node, input);
    }
    return false;
  }

 private:
  bool equals_atom(Value value, const Syntax* atom) {
    if (atom->is_null()) return value == JIRD_NULL;
    const Datums& datums = tree_.x.datums;
    return jird_equal_p(datums.vm(), value, datums[atom->atom()]) == JIRD_TRUE;
  }

  bool match_list(const Node& list, Ref input) {
    const size_t items = list.parts.size() - 1;
    const bool repeats = list.repeated != Node::kNoRepetition;
    const bool is_proper = list.parts.back().syntax->is_null();
    size_t spare = 0;  // items for the repeated part
    if (repeats || Tree::kHasCheapLists) {
      const auto [length, is_list] = tree_.extent(input);
      const size_t fixed = items - (repeats ? 1 : 0);
      if (length < fixed || (is_proper && (!is_list || (!repeats && length > fixed)))) return false;
      spare = length - fixed;
    }

    for (size_t i = 0; i < items; ++i) {
      if (i != list.repeated) {
        if (!tree_.is_pair(input) || !match(list.parts[i], tree_.car(input))) return false;
        input = tree_.cdr(input);
      } else if (is_proper && i + 1 == items && list.parts[i].kind == Node::Kind::Variable) {
        return match(list.parts[i], input);
      } else if (!match_repeated(list, input, spare)) {
        return false;
      }
    }
    return match(list.parts.back(), input);
  }

  // Takes `count` items off `input`.
  bool match_repeated(const Node& list, Ref& input, size_t count) {
    const size_t variables = list.end_variable - list.variable;
    const Ref whole = input;
    std::vector<Ref> found;
    for (size_t i = 0; i < count; ++i, input = tree_.cdr(input)) {
      if (!match(list.parts[list.repeated], tree_.car(input))) return false;
      found.insert(found.end(), matches_.begin() + list.variable,
                   matches_.begin() + list.end_variable);
    }
    tree_.x.spend(Work::Syntax, found.size() + 1);
    std::vector<Ref> column(count);
    for (size_t v = 0; v < variables; ++v) {
      for (size_t i = 0; i < count; ++i) column[i] = found[i * variables + v];
      matches_[list.variable + v] = tree_.column(column, whole);
    }
    return true;
  }

  const Tree& tree_;
  std::vector<Ref>& matches_;
};

Pattern::Pattern(Expander& x, Syntax* syntax, const RuleKeywords& keywords)
    : root_(Compiler(x, *this, keywords).compile(syntax, 0, nullptr)) {}

template <typename Tree>
bool Pattern::match(const Tree& tree, typename Tree::Ref input,
                    std::vector<typename Tree::Ref>& matches) const {
  matches.resize(variables_.size());
  return Matcher<Tree>(tree, matches).match(root_, input);
}

template bool Pattern::match(const SyntaxTree&, Syntax*, std::vector<Syntax*>&) const;
template bool Pattern::match(const ValueTree&, Value, std::vector<Value>&) const;

void show_patterns(Expander& x, SyntaxList patterns, bool are_guarded, Diagnostic& error) {
  for (Syntax* pattern : patterns.first(std::min(patterns.size(), kMaxPatternsShown))) {
    if (!x.sources.is_user_code(pattern->span())) {
      error.note("expected " + x.store.describe(pattern));
    } else if (are_guarded) {
      error.label(pattern->span(), "this pattern, or its guard, does not match");
    } else {
      error.label(pattern->span(), "this pattern does not match");
    }
  }
}

void reject_unmatched_use(Expander& x, Syntax* use, SyntaxList patterns, bool are_guarded) {
  show_patterns(x, patterns, are_guarded, x.report(kNoMatchingRule, use, x.keyword_of(use)));
  throw FormRejected{};
}

}  // namespace jird
