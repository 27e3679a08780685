#include "frontend/libraries/imports.h"

#include "frontend/expand/suggestions.h"
#include "frontend/libraries/libraries.h"

namespace jird {
namespace {

constexpr SourceError<std::string, std::string> kNotExported{"not-exported", "`{}` is not in {}"};
constexpr SourceError<std::string> kConflict{"import-conflict",
                                             "`{}` is imported twice, with different meanings"};

using Exports = std::vector<Export>;

// The position in `exports` of each of `ids`.
std::vector<size_t> find_each(Expander& x, const Exports& exports, SyntaxList ids, Syntax* set) {
  std::unordered_map<const Name*, size_t> positions;
  std::vector<const Name*> names;
  for (const Export& item : exports) {
    positions.emplace(item.name, names.size());
    names.push_back(item.name);
  }
  std::vector<size_t> found;
  for (Syntax* id : ids) {
    const auto position = positions.find(x.parse_identifier(id)->name());
    if (position != positions.end()) {
      found.push_back(position->second);
      continue;
    }
    Diagnostic& error = x.report(kNotExported, id, x.spelling(id), x.store.describe(set));
    suggest_near_name(x, id, names, error);
  }
  if (found.size() != ids.size()) throw FormRejected{};
  return found;
}

Exports keep_only(Expander& x, const Exports& exports, SyntaxList ids, Syntax* set) {
  Exports kept;
  for (const size_t position : find_each(x, exports, ids, set)) kept.push_back(exports[position]);
  return kept;
}

Exports leave_out(Expander& x, Exports exports, SyntaxList ids, Syntax* set) {
  for (const size_t position : find_each(x, exports, ids, set)) exports[position].name = nullptr;
  std::erase_if(exports, [](const Export& item) { return item.name == nullptr; });
  return exports;
}

Exports add_prefix(Expander& x, Exports exports, Syntax* id) {
  const std::string prefix = x.spelling(x.parse_identifier(id));
  for (Export& item : exports) {
    const std::string spelling = prefix + x.store.spelling(item.name);
    x.spend(Work::Match, spelling.size());
    item.name = x.store.name(spelling);
  }
  return exports;
}

Exports rename(Expander& x, Exports exports, SyntaxList renamings, Syntax* set) {
  std::vector<Syntax*> old_ids;
  std::vector<const Name*> new_names;
  for (Syntax* renaming : renamings) {
    const auto parts = x.parse_list(renaming, "a renaming (old new)", 2, 2);
    old_ids.push_back(parts[0]);
    new_names.push_back(x.parse_identifier(parts[1])->name());
  }
  const std::vector<size_t> positions = find_each(x, exports, old_ids, set);
  for (size_t i = 0; i < positions.size(); ++i) exports[positions[i]].name = new_names[i];
  return exports;
}

Exports resolve_set(Expander& x, Syntax* set) {
  const Expander::Nesting nesting(x, set);
  const auto parts = x.parse_list(set, "a library name such as (scheme base)", 1);
  // A library may be called (only 1), but no part of a name is a list.
  if (parts.size() < 2 || !parts[1]->is_pair()) {
    Module& library = x.libraries.load(set);
    x.environment.module().add_import(library);
    return library.exports();
  }

  Exports inner = resolve_set(x, parts[1]);
  x.spend(Work::Syntax, inner.size());
  const SyntaxList operands = SyntaxList(parts).subspan(2);
  const auto is = [&](std::string_view word) { return x.store.is_spelled(parts[0], word); };
  if (is("only")) return keep_only(x, inner, operands, parts[1]);
  if (is("except")) return leave_out(x, std::move(inner), operands, parts[1]);
  if (is("rename")) return rename(x, std::move(inner), operands, parts[1]);
  if (!is("prefix")) x.reject_shape(parts[0], "only, except, prefix or rename");
  if (operands.size() != 1) x.reject_shape(set, "(prefix set name)");
  return add_prefix(x, std::move(inner), operands[0]);
}

void import_set(Expander& x, Syntax* set) {
  const Exports exports = resolve_set(x, set);
  Module& module = x.environment.module();
  for (const auto& [name, meaning, phase] : exports) {
    Module& target = module.at_phase(module.phase + phase);
    if (target.find(name) == nullptr) target.bind(name, {meaning, set->span(), true});
    const Binding& bound = *target.find(name);
    if (bound.is_imported && bound.meaning != meaning) {
      x.report(kConflict, set, x.store.spelling(name)).label(bound.span, "first imported here");
    }
  }
}

}  // namespace

bool import_into_module(Expander& x, Syntax* declaration) {
  x.renew_budget(declaration);
  std::vector<Syntax*> parts;
  bool succeeded =
      Expander::attempt([&] { parts = x.parse_list(declaration, "(import library ...)", 2); });
  for (size_t i = 1; i < parts.size(); ++i) {
    if (!Expander::attempt([&] { import_set(x, parts[i]); })) succeeded = false;
  }
  return succeeded;
}

}  // namespace jird
