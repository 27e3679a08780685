// The patterns of `syntax-rules` and `syntax-case`.
//
// What a variable under n ellipses matches is a list, nested n deep. So `rest ...` at the
// end of a pattern takes the remaining items without copying them.
#pragma once

#include <optional>
#include <unordered_map>
#include <unordered_set>

#include "frontend/expand/expander.h"

namespace jird {

// The identifiers with a special role in one `syntax-rules` form.
struct RuleKeywords {
  const Name* ellipsis = nullptr;  // if the form chose its own
  std::unordered_set<const Name*> literals;

  // Where `...` and `_` are looked up. Without one, their spelling counts.
  std::optional<Context> context;

  bool is_ellipsis(Expander& x, const Syntax* syntax) const;
  bool means(Expander& x, const Syntax* id, const CoreForm& keyword) const;
};

struct PatternVariable {
  uint32_t index;
  uint32_t depth;
  const Syntax* repetition;  // the outermost repeated pattern that it is in, if any
};

using PatternVariables = std::unordered_map<const Name*, PatternVariable>;

class Pattern {
 public:
  Pattern(Expander& x, Syntax* syntax, const RuleKeywords& keywords);

  [[nodiscard]] const PatternVariables& variables() const { return variables_; }
  // Fills `matches`, by the index of each variable.
  template <typename Tree>
  bool match(const Tree& tree, typename Tree::Ref input,
             std::vector<typename Tree::Ref>& matches) const;

 private:
  class Compiler;
  template <typename Tree>
  class Matcher;

  struct Node {
    enum class Kind : uint8_t { Anything, Variable, Literal, Datum, List, Vector };
    static constexpr size_t kNoRepetition = SIZE_MAX;

    Kind kind;
    Syntax* syntax;
    uint32_t variable = 0;
    // A list's items and then its tail, or a vector's elements as one list.
    std::vector<Node> parts = {};
    size_t repeated = kNoRepetition;
    // The variables of the repeated item are those from `variable` up to this.
    uint32_t end_variable = 0;
  };

  PatternVariables variables_;
  Node root_;
};

// Adds to `error` the patterns that were tried.
void show_patterns(Expander& x, SyntaxList patterns, bool are_guarded, Diagnostic& error);
[[noreturn]] void reject_unmatched_use(Expander& x, Syntax* use, SyntaxList patterns,
                                       bool are_guarded);

}  // namespace jird
