// The filters that import sets and export sets share.
#pragma once

#include <optional>

#include "frontend/expand/expander.h"

namespace jird {

using Exports = std::vector<Export>;

// Rejects each of `ids` that is not among `names`, which came from `set`.
void require_each(Expander& x, const Exports& names, SyntaxList ids, Syntax* set);
// These three ignore an identifier that is not among the names.
void keep_only(Expander& x, Exports& names, SyntaxList ids);
void leave_out(Expander& x, Exports& names, SyntaxList ids);
void rename_each(Expander& x, Exports& names, SyntaxList renamings);
void add_prefix(Expander& x, Exports& names, Syntax* id);

// The `old` of each (old new).
std::vector<Syntax*> renamed_ids(Expander& x, SyntaxList renamings);

// The phase that is `shift` above `base`.
int parse_phase(Expander& x, Syntax* shift, int base);

// A form that groups sets: (for-syntax set ...), (for-template set ...), (phi: n set ...) or
// (begin: set ...).
struct SetGroup {
  int phase;
  std::vector<Syntax*> sets;
};
std::optional<SetGroup> parse_set_group(Expander& x, Syntax* set, int phase);

// Whether `set` was the use of a macro, which it then expands.
bool expand_set_macro(Expander& x, Syntax*& set);

}  // namespace jird
