#include "frontend/datum.h"

#include "runtime/text/string.h"

namespace jird {

Datum Datums::hold(Value value) {
  const auto [place, is_new] = places_.try_emplace(value, static_cast<Datum>(roots_.size()));
  if (is_new) roots_.push_back(value);
  return place->second;
}

std::string Datums::name(Datum symbol) const {
  return string_to_utf8(symbol_name((*this)[symbol]));
}

}  // namespace jird
