#include "frontend/expand/template.h"

#include <algorithm>
#include <map>

namespace jird {
namespace {

constexpr SourceError<> kStrayEllipsis{"stray-ellipsis", "this ellipsis follows no template"};
constexpr SourceError<std::string> kMissingEllipsis{
    "missing-ellipsis", "`{}` needs as many ellipses here as it has in the pattern"};
constexpr SourceError<> kNothingRepeats{"nothing-repeats",
                                        "no pattern variable before this ellipsis repeats"};
constexpr SourceError<std::string, size_t, size_t> kUnequalRepetitions{
    "unequal-repetitions", "`{}` repeats two sequences together, but they have {} and {} items"};

}  // namespace

class Template::Compiler {
 public:
  Compiler(Expander& x, Template& result, const Pattern& pattern, const RuleKeywords& keywords)
      : x_(x), result_(result), pattern_(pattern), keywords_(keywords) {}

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
    if (is_ellipsis(id, is_escaped)) x_.reject(kStrayEllipsis, id);
    const PatternVariable* variable = pattern_.find(id->name());
    if (variable == nullptr) return {Node::Kind::Constant, id};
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
  const Pattern& pattern_;
  const RuleKeywords& keywords_;
  std::vector<Ellipsis> ellipses_;
  std::vector<Occurrence> occurrences_;
  uint32_t innermost_ = kNone;
};

class Template::Instantiation {
 public:
  Instantiation(Expander& x, const Template& source, SyntaxList matches, const Mark* mark)
      : x_(x), source_(source), mark_(mark) {
    slots_.reserve(source.slot_variables_.size());
    for (const uint32_t variable : source.slot_variables_) slots_.push_back(matches[variable]);
  }

  Syntax* build(const Node& node) {
    if (node.kind == Node::Kind::Slot) return slots_[node.index];
    x_.spend(Work::Syntax, 2);
    if (node.kind == Node::Kind::Constant) return x_.store.wrap(node.syntax, mark_);
    const Source source = Source::introduced(node.syntax, mark_);
    if (node.kind == Node::Kind::Vector) return x_.store.vector(build(node.parts[0]), source);
    return build_list(node.parts, source);
  }

 private:
  Syntax* build_list(std::span<const Node> parts, Source source) {
    const Node& tail_part = parts.back();
    parts = parts.first(parts.size() - 1);
    const Node& last = parts.back();
    // In `(... rest ...)`, the match is the tail already.
    const bool shares_tail = tail_part.kind == Node::Kind::Constant &&
                             tail_part.syntax->is_null() && last.kind == Node::Kind::Repetition &&
                             last.parts[0].kind == Node::Kind::Slot;
    const size_t first_item = items_.size();
    for (const Node& part : parts.first(parts.size() - (shares_tail ? 1 : 0))) append(part);
    Syntax* tail = shares_tail ? slots_[last.parts[0].index] : build(tail_part);
    // The first pair tells where the list came from.
    if (shares_tail && items_.size() == first_item && tail->is_pair()) {
      items_.push_back(tail->car());
      tail = tail->cdr();
    }
    Syntax* list = x_.store.list(SyntaxList(items_).subspan(first_item), tail, source);
    items_.resize(first_item);
    return list;
  }

  void append(const Node& node) {
    x_.spend(Work::Syntax);
    if (node.kind != Node::Kind::Repetition) {
      Syntax* item = build(node);
      items_.push_back(item);
      return;
    }
    const std::vector<uint32_t>& stepped = source_.ellipsis_slots_[node.index];
    std::vector<Syntax*> whole;
    for (const uint32_t slot : stepped) {
      whole.push_back(slots_[slot]);
      if (whole.back()->length() != whole[0]->length()) {
        x_.reject(kUnequalRepetitions, mark_->use, x_.keyword_of(mark_->use), whole[0]->length(),
                  whole.back()->length());
      }
    }
    for (std::vector<Syntax*> rest = whole; rest[0]->is_pair();) {
      for (size_t i = 0; i < stepped.size(); ++i) {
        slots_[stepped[i]] = rest[i]->car();
        rest[i] = rest[i]->cdr();
      }
      append(node.parts[0]);
    }
    for (size_t i = 0; i < stepped.size(); ++i) slots_[stepped[i]] = whole[i];
  }

  Expander& x_;
  const Template& source_;
  const Mark* mark_;
  std::vector<Syntax*> slots_;
  std::vector<Syntax*> items_;  // of each list that is being built
};

Template::Template(Expander& x, Syntax* syntax, const Pattern& pattern,
                   const RuleKeywords& keywords)
    : root_(Compiler(x, *this, pattern, keywords).compile_root(syntax)) {}

Syntax* Template::instantiate(Expander& x, SyntaxList matches, const Mark* mark) const {
  return Instantiation(x, *this, matches, mark).build(root_);
}

}  // namespace jird
