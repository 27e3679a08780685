// The patterns of `syntax-rules`.
//
// What a variable under n ellipses matches is a syntax list, nested n deep. So `rest ...` at the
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

  // Where `...` and `_` are looked up. In Gerbil there is no such place: their spelling counts.
  std::optional<Context> context;

  bool is_ellipsis(Expander& x, const Syntax* syntax) const;
  bool means(Expander& x, const Syntax* id, const CoreForm& keyword) const;
};

struct PatternVariable {
  uint32_t index;
  uint32_t depth;
  const Syntax* repetition;  // the outermost repeated pattern that it is in, if any
};

class Pattern {
 public:
  Pattern(Expander& x, Syntax* syntax, const RuleKeywords& keywords);

  [[nodiscard]] const PatternVariable* find(const Name* name) const;
  // Fills `matches`, by the index of each variable. Literals mean what they do in `definition`.
  bool match(Expander& x, Syntax* input, Context definition, std::vector<Syntax*>& matches) const;

 private:
  class Compiler;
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

  std::unordered_map<const Name*, PatternVariable> variables_;
  Node root_;
};

}  // namespace jird
