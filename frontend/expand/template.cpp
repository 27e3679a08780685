#include "frontend/expand/template.h"

#include <algorithm>
#include <map>

#include "frontend/expand/syntax_tree.h"
#include "frontend/macros/value_tree.h"

namespace jird {
namespace {

constexpr SourceError<> kEllipsisWithoutTemplate{"stray-ellipsis",
                                                 "this ellipsis follows no template"};
constexpr SourceError<std::string> kMissingEllipsis{
    "missing-ellipsis", "`{}` needs as many ellipses here as it has in the pattern"};
constexpr SourceError<> kNothingRepeats{"nothing-repeats",
                                        "no pattern variable before this ellipsis repeats"};
constexpr SourceError<std::string, size_t, size_t> kUnequalRepetitions{
    "unequal-repetitions", "`{}` repeats two sequences together, but they have {} and {} items"};

}  // namespace

class Template::Compiler {
 public:
  Compiler(Expander& x, Template& result, const PatternVariables& variables,
           const RuleKeywords& keywords)
      : x_(x), result_(result), variables_(variables), keywords_(keywords) {}

  Node compile_root(Syntax* syntax) {
    Node root = compile(syntax, false);
    assign_slots();
    return root;
  }

 private:
  static constexpr uint32_t kNone = UINT32_MAX;

  struct Ellipsis {
    Syntax* syntax;
    uint32_t outer;
    uint32_t depth;  // from 1
  };
  struct Occurrence {
    const PatternVariable* variable;
    uint32_t ellipsis;  // the innermost around it
  };

  Node compile(Syntax* syntax, bool is_escaped) {
    const Expander::Nesting nesting(x_, syntax);
    x_.spend(Work::Expression);
    if (syntax->is_identifier()) return identifier(syntax, is_escaped);
    if (syntax->is_vector()) {
      Node vector{Node::Kind::Vector, syntax};
      vector.parts.push_back(list(syntax->elements(), is_escaped));
      if (is_verbatim(vector.parts[0], syntax->elements())) return {Node::Kind::Constant, syntax};
      return vector;
    }
    if (!syntax->is_pair()) return {Node::Kind::Constant, syntax};
    if (syntax->is_list() && syntax->length() == 2 && is_ellipsis(syntax->car(), is_escaped)) {
      return compile(syntax->cdr()->car(), true);
    }
    return list(syntax, is_escaped);
  }

  bool is_ellipsis(const Syntax* syntax, bool is_escaped) {
    return !is_escaped && keywords_.is_ellipsis(x_, syntax);
  }

  static bool is_verbatim(const Node& node, const Syntax* syntax) {
    return node.kind == Node::Kind::Constant && node.syntax == syntax;
  }

  [[nodiscard]] uint32_t depth_of(uint32_t ellipsis) const {
    return ellipsis == kNone ? 0 : ellipses_[ellipsis].depth;
  }

  Node identifier(Syntax* id, bool is_escaped) {
    if (is_ellipsis(id, is_escaped)) x_.reject(kEllipsisWithoutTemplate, id);
    const auto found = variables_.find(id->name());
    if (found == variables_.end()) return {Node::Kind::Constant, id};
    const PatternVariable* variable = &found->second;
    if (variable->depth > depth_of(innermost_)) x_.reject(kMissingEllipsis, id, x_.spelling(id));
    occurrences_.push_back({variable, innermost_});
    return {Node::Kind::Slot, id, static_cast<uint32_t>(occurrences_.size() - 1)};
  }

  Node list(Syntax* syntax, bool is_escaped) {
    Node list{Node::Kind::List, syntax};
    bool verbatim = true;
    Syntax* rest = syntax;
    while (rest->is_pair()) {
      Syntax* item = rest->car();
      rest = rest->cdr();
      list.parts.push_back(repeated(item, rest, is_escaped));
      verbatim = verbatim && is_verbatim(list.parts.back(), item);
    }
    list.parts.push_back(compile(rest, is_escaped));
    if (verbatim && is_verbatim(list.parts.back(), rest)) return {Node::Kind::Constant, syntax};
    return list;
  }

  // Compiles `item` under the ellipses at the start of `rest`, and takes those off it.
  Node repeated(Syntax* item, Syntax*& rest, bool is_escaped) {
    if (!rest->is_pair() || !is_ellipsis(rest->car(), is_escaped)) return compile(item, is_escaped);
    const Expander::Nesting nesting(x_, rest);
    Node repetition{Node::Kind::Repetition, item, static_cast<uint32_t>(ellipses_.size())};
    ellipses_.push_back({rest->car(), innermost_, depth_of(innermost_) + 1});
    innermost_ = repetition.index;
    rest = rest->cdr();
    repetition.parts.push_back(repeated(item, rest, is_escaped));
    innermost_ = ellipses_[repetition.index].outer;
    return repetition;
  }

  // A variable under more ellipses than it has is stepped by the innermost, as `b` is in
  // `((a b ...) ...)`. But it keeps in step with a deeper variable from the same repeated pattern,
  // as `a` does in `((a b) ... ...)` for `(a b ...) ...`.
  void assign_slots() {
    std::map<std::pair<uint32_t, const Syntax*>, uint32_t> deepest;
    for (const auto& [variable, ellipsis] : occurrences_) {
      uint32_t& depth = deepest[{ellipsis, variable->repetition}];
      depth = std::max(depth, variable->depth);
    }
    result_.ellipsis_slots_.resize(ellipses_.size());
    for (auto [variable, ellipsis] : occurrences_) {
      const uint32_t slot = result_.slot_variables_.size();
      result_.slot_variables_.push_back(variable->index);
      const uint32_t levels = deepest[{ellipsis, variable->repetition}];
      x_.spend(Work::Match, levels);
      for (uint32_t level = levels; level > 0; --level, ellipsis = ellipses_[ellipsis].outer) {
        if (level <= variable->depth) result_.ellipsis_slots_[ellipsis].push_back(slot);
      }
    }
    for (size_t i = 0; i < ellipses_.size(); ++i) {
      if (result_.ellipsis_slots_[i].empty()) x_.reject(kNothingRepeats, ellipses_[i].syntax);
    }
  }

  Expander& x_;
  Template& result_;
  const PatternVariables& variables_;
  const RuleKeywords& keywords_;
  std::vector<Ellipsis> ellipses_;
  std::vector<Occurrence> occurrences_;
  uint32_t innermost_ = kNone;
};

template <typename Tree>
class Template::Instantiation {
 public:
  using Ref = typename Tree::Ref;

  Instantiation(const Tree& tree, const Template& source, std::span<const Ref> matches)
      : tree_(tree), source_(source) {
    slots_.reserve(source.slot_variables_.size());
    for (const uint32_t variable : source.slot_variables_) slots_.push_back(matches[variable]);
  }

  Ref build(const Node& node) {
    if (node.kind == Node::Kind::Slot) return slots_[node.index];
    tree_.x.spend(Work::Syntax, 2);
    if (node.kind == Node::Kind::Constant) return tree_.constant(node.syntax);
    if (node.kind == Node::Kind::Vector) return tree_.vector(build(node.parts[0]), node.syntax);
    return build_list(node);
  }

 private:
  Ref build_list(const Node& node) {
    const Node& tail_part = node.parts.back();
    const auto parts = std::span(node.parts).first(node.parts.size() - 1);
    const Node& last = parts.back();
    // In `(... rest ...)`, the match is the tail already.
    const bool shares_tail = Tree::kHasCheapLists && tail_part.kind == Node::Kind::Constant &&
                             tail_part.syntax->is_null() && last.kind == Node::Kind::Repetition &&
                             last.parts[0].kind == Node::Kind::Slot;
    const size_t first_item = items_.size();
    for (const Node& part : parts.first(parts.size() - (shares_tail ? 1 : 0))) append(part);
    Ref tail = shares_tail ? slots_[last.parts[0].index] : build(tail_part);
    // The first pair tells where the list came from.
    if (shares_tail && items_.size() == first_item && tree_.is_pair(tail)) {
      items_.push_back(tree_.car(tail));
      tail = tree_.cdr(tail);
    }
    const Ref list = tree_.list(std::span(items_).subspan(first_item), tail, node.syntax);
    items_.resize(first_item);
    return list;
  }

  void append(const Node& node) {
    tree_.x.spend(Work::Syntax);
    if (node.kind != Node::Kind::Repetition) {
      const Ref item = build(node);
      items_.push_back(item);
      return;
    }
    const std::vector<uint32_t>& stepped = source_.ellipsis_slots_[node.index];
    const size_t count = tree_.extent(slots_[stepped[0]]).length;
    std::vector<Ref> whole;
    for (const uint32_t slot : stepped) {
      whole.push_back(slots_[slot]);
      if (const size_t length = tree_.extent(whole.back()).length; length != count) {
        Syntax* culprit = tree_.culprit(node.syntax);
        tree_.x.reject(kUnequalRepetitions, culprit, tree_.x.keyword_of(culprit), count, length);
      }
    }
    std::vector<Ref> rest = whole;
    for (size_t turn = 0; turn < count; ++turn) {
      for (size_t i = 0; i < stepped.size(); ++i) {
        slots_[stepped[i]] = tree_.car(rest[i]);
        rest[i] = tree_.cdr(rest[i]);
      }
      append(node.parts[0]);
    }
    for (size_t i = 0; i < stepped.size(); ++i) slots_[stepped[i]] = whole[i];
  }

  const Tree& tree_;
  const Template& source_;
  std::vector<Ref> slots_;
  std::vector<Ref> items_;  // of each list that is being built
};

Template::Template(Expander& x, Syntax* syntax, const PatternVariables& variables,
                   const RuleKeywords& keywords)
    : root_(Compiler(x, *this, variables, keywords).compile_root(syntax)) {}

template <typename Tree>
typename Tree::Ref Template::instantiate(const Tree& tree,
                                         std::span<const typename Tree::Ref> matches) const {
  return Instantiation<Tree>(tree, *this, matches).build(root_);
}

template Syntax* Template::instantiate(const SyntaxTree&, SyntaxList) const;
template Value Template::instantiate(const ValueTree&, std::span<const Value>) const;

}  // namespace jird
