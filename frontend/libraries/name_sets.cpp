#include "frontend/libraries/name_sets.h"

#include <cstdlib>
#include <unordered_map>
#include <unordered_set>

#include "frontend/expand/suggestions.h"
#include "frontend/libraries/shapes.h"

namespace jird {
namespace {

constexpr SourceError<std::string, std::string> kNotExported{"not-exported", "`{}` is not in {}"};

constexpr int kMaxPhase = 100;

std::unordered_set<const Name*> plain_names(Expander& x, SyntaxList ids) {
  std::unordered_set<const Name*> names;
  for (Syntax* id : ids) names.insert(plain_name(x, id));
  return names;
}

}  // namespace

void require_each(Expander& x, const Exports& names, SyntaxList ids, Syntax* set) {
  std::unordered_set<const Name*> missing = plain_names(x, ids);
  for (const Export& item : names) missing.erase(item.name);
  if (missing.empty()) return;
  std::vector<const Name*> candidates;
  for (const Export& item : names) candidates.push_back(item.name);
  for (Syntax* id : ids) {
    if (!missing.contains(plain_name(x, id))) continue;
    Diagnostic& error = x.report(kNotExported, id, x.spelling(id), x.store.describe(set));
    suggest_near_name(x, id, candidates, error);
  }
  throw FormRejected{};
}

void keep_only(Expander& x, Exports& names, SyntaxList ids) {
  const auto listed = plain_names(x, ids);
  std::erase_if(names, [&](const Export& item) { return !listed.contains(item.name); });
}

void leave_out(Expander& x, Exports& names, SyntaxList ids) {
  const auto listed = plain_names(x, ids);
  std::erase_if(names, [&](const Export& item) { return listed.contains(item.name); });
}

std::vector<Syntax*> renamed_ids(Expander& x, SyntaxList renamings) {
  std::vector<Syntax*> ids;
  for (Syntax* renaming : renamings) {
    ids.push_back(x.parse_list(renaming, "a renaming (old new)", 2, 2)[0]);
  }
  return ids;
}

void rename_each(Expander& x, Exports& names, SyntaxList renamings) {
  std::unordered_map<const Name*, const Name*> new_names;
  for (Syntax* renaming : renamings) {
    const auto parts = x.parse_list(renaming, "a renaming (old new)", 2, 2);
    new_names[plain_name(x, parts[0])] = plain_name(x, parts[1]);
  }
  for (Export& item : names) {
    if (const auto found = new_names.find(item.name); found != new_names.end()) {
      item.name = found->second;
    }
  }
}

void add_prefix(Expander& x, Exports& names, Syntax* id) {
  // `(prefix-in m my:)` has a keyword there.
  const std::string keyword = keyword_name(x, id);
  const std::string prefix = keyword.empty() ? x.spelling(x.parse_identifier(id)) : keyword + ":";
  for (Export& item : names) {
    const std::string spelling = prefix + x.store.spelling(item.name);
    x.spend(Work::Match, spelling.size());
    item.name = x.store.name(spelling);
  }
}

int parse_phase(Expander& x, Syntax* shift, int base) {
  const Value value = shift->kind() == Syntax::Kind::Atom ? x.datums[shift->atom()] : JIRD_FALSE;
  if (!jird_is_fixnum(value) || std::abs(jird_fixnum_value(value) + base) > kMaxPhase) {
    x.reject_shape(shift, "a phase from -100 to 100");
  }
  return base + static_cast<int>(jird_fixnum_value(value));
}

std::optional<SetGroup> parse_set_group(Expander& x, Syntax* set, int phase) {
  const std::string word = head_word(x, set);
  if (word == "for-syntax" || word == "for-template" || word == "begin:") {
    phase += static_cast<int>(word == "for-syntax") - static_cast<int>(word == "for-template");
    x.parse_list(set, fmt::format("({} set ...)", word));
    if (std::abs(phase) > kMaxPhase) x.reject_shape(set, "a phase from -100 to 100");
    return SetGroup{phase, set->cdr()->items()};
  }
  if (word != "phi:") return std::nullopt;
  Syntax* shift = x.parse_list(set, "(phi: shift set ...)", 2)[1];
  return SetGroup{parse_phase(x, shift, phase), set->cdr()->cdr()->items()};
}

bool expand_set_macro(Expander& x, Syntax*& set) {
  if (!set->is_pair() || !set->car()->is_identifier()) return false;
  if (!std::holds_alternative<const Macro*>(x.look_up(set->car()).meaning)) return false;
  const Syntax* use = set;
  x.expand_macros(set);
  return set != use;
}

}  // namespace jird
