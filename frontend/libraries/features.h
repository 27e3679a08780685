// What `cond-expand` can test.
#pragma once

#include <span>
#include <string_view>

#include "frontend/expand/expander.h"

namespace jird {

std::span<const std::string_view> features();
// What a name means after `(provide name)`.
extern const CoreForm kProvidedFeature;

// The forms of the first clause whose requirement holds; none if there is no such clause.
std::vector<Syntax*> choose_by_features(Expander& x, SyntaxList clauses);

}  // namespace jird
