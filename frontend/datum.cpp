#include "frontend/datum.h"

#include <algorithm>
#include <utility>

#include "frontend/types/type_table.h"
#include "runtime/state.h"
#include "runtime/text/string.h"

namespace jird {

Datums::Datums(Vm* vm)
    : vm_(vm),
      types_(std::make_unique<TypeTable>()),
      collections_(state_of(vm).host_roots.collections),
      major_collections_(state_of(vm).host_roots.major_collections) {
  state_of(vm).host_roots.lists.push_back(&roots_);
}

Datums::~Datums() { std::erase(state_of(vm_).host_roots.lists, &roots_); }

void Datums::follow_collections() {
  const HostRoots& host = state_of(vm_).host_roots;
  if (std::exchange(collections_, host.collections) == host.collections) return;
  if (std::exchange(major_collections_, host.major_collections) != host.major_collections) {
    for (const auto& [_, datum] : std::exchange(old_places_, {})) {
      old_places_.emplace((*this)[datum], datum);
    }
  }
  for (const auto& [_, datum] : std::exchange(young_places_, {})) {
    old_places_.emplace((*this)[datum], datum);
  }
}

Datum Datums::hold(Value value) {
  follow_collections();
  auto& places = jird_is_pointer(value) && jird_is_young(vm_, value) ? young_places_ : old_places_;
  const auto [place, is_new] = places.try_emplace(value, static_cast<Datum>(roots_.values.size()));
  if (is_new) roots_.values.push_back(value);
  return place->second;
}

void Datums::truncate(size_t count) {
  follow_collections();
  for (; size() > count; roots_.values.pop_back()) {
    old_places_.erase(roots_.values.back());
    young_places_.erase(roots_.values.back());
  }
  roots_.old_count = std::min(roots_.old_count, count);
}

std::string Datums::name(Datum symbol) const {
  return string_to_utf8(symbol_name((*this)[symbol]));
}

}  // namespace jird
