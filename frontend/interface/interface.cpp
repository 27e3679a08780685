#include "frontend/interface/interface.h"

#include "frontend/interface/decoder.h"
#include "runtime/symbols.h"

namespace jird::interface {

Interface::Interface() = default;
Interface::~Interface() = default;

void Interface::set_content(std::string given) {
  content = std::move(given);
  ByteReader in(content);
  manifest = Manifest::read(in);
  body = in.rest();
  dependencies.resize(manifest.dependencies.size());
}

Module& file_module_of(Module& module) {
  Module* outermost = &module.home_phase();
  while (outermost->parent != nullptr) outermost = &outermost->parent->home_phase();
  return *outermost;
}

const CoreFormList& listed_forms() {
  static const CoreFormList forms = [] {
    CoreFormList all;
    for (const CoreFormList& some : {all_core_forms(), gerbil_forms(), class_forms(),
                                     procedural_macro_forms(), module_forms()}) {
      all.insert(all.end(), some.begin(), some.end());
    }
    return all;
  }();
  return forms;
}

uint32_t hash_name(const Datums& datums, const Name* name) {
  const Value symbol = datums[name->symbol];
  const int64_t hash = is_interned(symbol) ? jird_fixnum_value(jird_fields(symbol)[1])
                                           : hash_text(datums.name(name->symbol));
  return hash + name->mark_count;
}

}  // namespace jird::interface
