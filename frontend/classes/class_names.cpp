#include "frontend/classes/class_names.h"

#include <string>

namespace jird {

std::vector<Export> class_exports(Expander& x, Syntax* id, bool unchecked) {
  const ClassInfo* info = find_class(x, id);
  if (info == nullptr) {
    x.resolve(x.parse_identifier(id));
    x.reject_shape(id, "the name of a struct or a class");
  }
  std::vector<Export> exports{{x.store.name(id->name()->symbol), info}};
  const auto add = [&](std::string_view pattern, std::string_view slot = {}) {
    const Name* name = info->derived_name(x, pattern, slot)->name();
    exports.push_back(
        {x.store.name(name->symbol), x.environment.resolve(name, info->definition()).meaning});
  };
  for (const std::string_view pattern : {kDescriptorName, kConstructorName, kPredicateName}) {
    add(pattern);
  }
  for (const ClassInfo::Slot& slot : info->slots) {
    for (const std::string_view pattern : {kAccessorName, kMutatorName}) {
      add(pattern, x.datums.name(slot.name));
      if (unchecked) add('&' + std::string(pattern), x.datums.name(slot.name));
    }
  }
  return exports;
}

}  // namespace jird
