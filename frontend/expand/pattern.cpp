#include "frontend/expand/pattern.h"

#include "runtime/prims.h"

namespace jird {

constexpr CoreForm kEllipsis{"..."};
constexpr CoreForm kUnderscore{"_"};

namespace {

constexpr SourceError<std::string> kDuplicateVariable{"duplicate-pattern-variable",
                                                      "the pattern variable `{}` appears twice"};
constexpr SourceError<> kStrayEllipsis{"stray-ellipsis", "this ellipsis follows no pattern"};
constexpr SourceError<> kSecondEllipsis{"second-ellipsis",
                                        "a list pattern may have only one ellipsis"};
constexpr SourceError<> kCircularPattern{"circular-pattern", "a pattern cannot be circular"};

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
    if (keywords_.is_ellipsis(x_, id)) x_.reject(kStrayEllipsis, id);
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
  std::unordered_map<const Name*, PatternVariable>& variables_;
  const RuleKeywords& keywords_;
};

class Pattern::Matcher {
 public:
  Matcher(Expander& x, Context definition, std::vector<Syntax*>& matches)
      : x_(x), definition_(definition), matches_(matches) {}

  bool match(const Node& node, Syntax* input) {
    x_.spend(Work::Match);
    switch (node.kind) {
      case Node::Kind::Anything:
        return true;
      case Node::Kind::Variable:
        matches_[node.variable] = input;
        return true;
      case Node::Kind::Literal:
        if (!input->is_identifier()) return false;
        x_.spend(Work::Syntax, input->name()->mark_count);
        return x_.environment.same_meaning(input->name(), node.syntax->name(), definition_);
      case Node::Kind::Datum:
        return input->kind() == node.syntax->kind() &&
               (input->is_null() || equal_atoms(input->atom(), node.syntax->atom()));
      case Node::Kind::Vector:
        return input->is_vector() && match(node.parts[0], input->elements());
      case Node::Kind::List:
        return match_list(node, input);
    }
    return false;
  }

 private:
  bool equal_atoms(Datum a, Datum b) {
    return jird_equal_p(x_.datums.vm(), x_.datums[a], x_.datums[b]) == JIRD_TRUE;
  }

  bool match_list(const Node& list, Syntax* input) {
    const size_t items = list.parts.size() - 1;
    const bool repeats = list.repeated != Node::kNoRepetition;
    const bool is_proper = list.parts.back().syntax->is_null();
    if (input->length() + (repeats ? 1 : 0) < items) return false;
    if (is_proper && (!input->is_list() || (!repeats && input->length() > items))) return false;

    for (size_t i = 0; i < items; ++i) {
      if (i != list.repeated) {
        if (!match(list.parts[i], input->car())) return false;
        input = input->cdr();
      } else if (is_proper && i + 1 == items && list.parts[i].kind == Node::Kind::Variable) {
        return match(list.parts[i], input);
      } else if (!match_repeated(list, input, input->length() - (items - i - 1))) {
        return false;
      }
    }
    return match(list.parts.back(), input);
  }

  // Takes `count` items off `input`.
  bool match_repeated(const Node& list, Syntax*& input, size_t count) {
    const size_t variables = list.end_variable - list.variable;
    const Source source{input->span(), input->origin()};
    std::vector<Syntax*> found;
    for (size_t i = 0; i < count; ++i, input = input->cdr()) {
      if (!match(list.parts[list.repeated], input->car())) return false;
      found.insert(found.end(), matches_.begin() + list.variable,
                   matches_.begin() + list.end_variable);
    }
    x_.spend(Work::Syntax, found.size() + 1);
    Syntax* null = x_.store.null(source);
    for (size_t v = 0; v < variables; ++v) {
      Syntax* column = null;
      for (size_t i = count; i-- > 0;) {
        column = x_.store.pair(found[i * variables + v], column, source);
      }
      matches_[list.variable + v] = column;
    }
    return true;
  }

  Expander& x_;
  Context definition_;
  std::vector<Syntax*>& matches_;
};

Pattern::Pattern(Expander& x, Syntax* syntax, const RuleKeywords& keywords)
    : root_(Compiler(x, *this, keywords).compile(syntax, 0, nullptr)) {}

const PatternVariable* Pattern::find(const Name* name) const {
  const auto found = variables_.find(name);
  return found == variables_.end() ? nullptr : &found->second;
}

bool Pattern::match(Expander& x, Syntax* input, Context definition,
                    std::vector<Syntax*>& matches) const {
  matches.resize(variables_.size());
  return Matcher(x, definition, matches).match(root_, input);
}

}  // namespace jird
