// The entries of the names that a class, a record type or an interface brings.
#pragma once

#include <string>
#include <vector>

#include "driver/doc/entry.h"
#include "frontend/classes/class_info.h"
#include "frontend/classes/interface_info.h"

namespace jird::doc {

// Each takes the comment on the definition. The class's own entry comes first, and then its
// constructor's; if a method initializes it, they get the usages of `initializer`.
std::vector<Entry> class_entries(Expander& x, const ClassInfo& info, const std::string& comment,
                                 const Entry& initializer);
std::vector<Entry> interface_entries(Expander& x, const InterfaceInfo& info,
                                     const std::string& comment);
// For the operands of `define-record-type`.
std::vector<Entry> record_entries(Expander& x, Syntax* operands, const std::string& comment);
// For the operands of `definterface-extension-method`.
std::vector<Entry> extension_entries(Expander& x, Syntax* operands, const std::string& comment);

}  // namespace jird::doc
