// The names that the definition of a class or an interface binds.
#pragma once

#include <string>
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

// An interface has the first three too.
constexpr std::string_view kInterfaceDescriptorName = "{0}::interface";
constexpr std::string_view kTryCastName = "try-{0}";
constexpr std::string_view kSatisfiesName = "is-{0}?";
constexpr std::string_view kDispatcherName = "{0}-{1}";
constexpr std::string_view kDispatcherAlias = "::{0}-{1}";
constexpr std::string_view kUncheckedDispatcherName = "&{0}-{1}";
constexpr std::string_view kUncheckedDispatcherAlias = "__{0}-{1}";

// What `class-type-id` gives by default.
std::string class_id(Expander& x, const Module& home, const Syntax* name);

// What `struct-out` and `interface-out` export, with the `&` names if `unchecked`. Each rejects
// a name of another kind.
std::vector<Export> class_exports(Expander& x, Syntax* id, bool unchecked);
std::vector<Export> interface_exports(Expander& x, Syntax* id, bool unchecked);

}  // namespace jird
