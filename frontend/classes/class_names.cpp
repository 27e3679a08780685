#include "frontend/classes/class_names.h"

#include <string>

#include "frontend/classes/interface_info.h"

namespace jird {
namespace {

template <typename Info>
Export derived_export(Expander& x, const Info& info, std::string_view pattern,
                      std::string_view part = {}) {
  const Name* name = info.derived_name(x, pattern, part)->name();
  return {x.store.name(name->symbol), x.environment.resolve(name, info.definition()).meaning};
}

template <typename Info>
std::vector<Export> common_exports(Expander& x, const Info& info, const Syntax* id) {
  std::vector<Export> exports{{x.store.name(id->name()->symbol), &info}};
  for (const std::string_view pattern : {kDescriptorName, kConstructorName, kPredicateName}) {
    exports.push_back(derived_export(x, info, pattern));
  }
  return exports;
}

}  // namespace

std::string class_id(Expander& x, const Module& home, const Syntax* name) {
  return (home.id.empty() ? "" : home.id + '#') + x.spelling(name) + "::t";
}

std::vector<Export> class_exports(Expander& x, Syntax* id, bool unchecked) {
  const ClassInfo* info = find_class(x, id);
  if (info == nullptr) {
    x.resolve(x.parse_identifier(id));
    x.reject_shape(id, "the name of a struct or a class");
  }
  std::vector<Export> exports = common_exports(x, *info, id);
  for (const ClassInfo::Slot& slot : info->slots) {
    const std::string name = x.datums.name(slot.name);
    for (const std::string_view pattern : {kAccessorName, kMutatorName}) {
      exports.push_back(derived_export(x, *info, pattern, name));
      if (unchecked) exports.push_back(derived_export(x, *info, '&' + std::string(pattern), name));
    }
  }
  return exports;
}

std::vector<Export> interface_exports(Expander& x, Syntax* id, bool unchecked) {
  const InterfaceInfo& info = resolve_interface(x, id);
  std::vector<Export> exports = common_exports(x, info, id);
  for (const std::string_view pattern : {kInterfaceDescriptorName, kTryCastName, kSatisfiesName}) {
    exports.push_back(derived_export(x, info, pattern));
  }
  std::vector<std::string_view> patterns{kDispatcherName, kDispatcherAlias};
  if (unchecked) {
    patterns.insert(patterns.end(), {kUncheckedDispatcherName, kUncheckedDispatcherAlias});
  }
  for (const InterfaceInfo::Method& method : info.methods) {
    for (const std::string_view pattern : patterns) {
      exports.push_back(derived_export(x, info, pattern, x.datums.name(method.declared->name())));
    }
  }
  return exports;
}

}  // namespace jird
