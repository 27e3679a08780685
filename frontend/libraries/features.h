// What `cond-expand` can test.
#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "frontend/expand/expander.h"

namespace jird {

// Gives the user's modules one more, in every session that is made after this.
void add_feature(std::string name);
// A text that differs whenever those do.
std::string added_features();

// What a name means after `(provide name)`.
extern const CoreForm kProvidedFeature;

// One of jird's own modules may start with comments and then a line `(require feature)`. This reads
// that feature from its file, and is empty if there is none.
std::string feature_needed_by(const std::filesystem::path& file);
// Where the feature is missing, this rejects the import at `where`.
void require_availability(Expander& x, Syntax* first_form, const Syntax* where);

// The forms of the first clause whose requirement holds; none if there is no such clause.
std::vector<Syntax*> choose_by_features(Expander& x, SyntaxList clauses);

}  // namespace jird
