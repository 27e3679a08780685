// The names that the definition of a class binds.
#pragma once

#include <string_view>
#include <vector>

#include "frontend/classes/class_info.h"

namespace jird {

// Patterns for `ClassInfo::derived_name`. Each slot's also come with `&` in front.
constexpr std::string_view kDescriptorName = "{0}::t";
constexpr std::string_view kConstructorName = "make-{0}";
constexpr std::string_view kPredicateName = "{0}?";
constexpr std::string_view kAccessorName = "{0}-{1}";
constexpr std::string_view kMutatorName = "{0}-{1}-set!";
constexpr std::string_view kRawMutatorName = "{0}-unchecked-{1}-set!";  // if it has a contract

// What `struct-out` exports, with the `&` names if `unchecked`. It rejects what is no class.
std::vector<Export> class_exports(Expander& x, Syntax* id, bool unchecked);

}  // namespace jird
