// Bindings, exports, and what they mean.
#include <algorithm>
#include <utility>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"

namespace jird::interface {
namespace {

// In the order of the alternatives of `Meaning`.
enum class MeaningTag : uint8_t { Unbound, Broken, Variable, Primitive, Form, Macro, Module };
static_assert(std::variant_size_v<Meaning> == 7);

struct IndexItem {
  uint32_t hash;
  uint32_t entry;
};

}  // namespace

void Encoder::entries(const std::vector<std::pair<Export, Binding>>& entries) {
  out_.number(count(Table::Entries));
  out_.number(entries.size());
  std::vector<IndexItem> index;
  for (const auto& entry : entries) {
    const uint32_t position = add_record(Table::Entries, [this, entry] {
      const auto& [item, binding] = entry;
      out_.number(name(item.name));
      meaning(item.meaning);
      phase(item.phase);
      span(binding.span);
      out_.number(binding.is_imported);
    });
    if (entry.first.phase == 0) index.push_back({hash_name(x_.datums, entry.first.name), position});
  }
  std::ranges::sort(index, {}, [](IndexItem item) { return std::pair(item.hash, item.entry); });
  out_.number(index.size());
  for (const IndexItem item : index) out_.fixed(item);
}

Decoder::Entries Decoder::entries(ByteReader& in) const {
  Entries entries{run(Table::Entries, in), in.number(), {}};
  entries.index = in.part(entries.indexed_count * sizeof(IndexItem));
  return entries;
}

std::pair<Export, Binding> Decoder::entry(uint32_t index) {
  ByteReader in = record(Table::Entries, index);
  const Export item{name(in.number()), meaning(in), phase(in)};
  return {item, Binding{item.meaning, span(in), in.number<bool>()}};
}

std::optional<Binding> Decoder::find_entry(const Entries& entries, const Name* name) {
  const auto item = [&](size_t i) {
    return entries.index.from(i * sizeof(IndexItem)).fixed<IndexItem>();
  };
  const uint32_t hash = hash_name(x_.datums, name);
  size_t low = 0;
  for (size_t high = entries.indexed_count; low < high;) {
    const size_t middle = (low + high) / 2;
    if (item(middle).hash < hash) {
      low = middle + 1;
    } else {
      high = middle;
    }
  }
  if (low == entries.indexed_count || item(low).hash != hash) return std::nullopt;

  // What one macro defines in each of its uses has one hash, so such a run is read only once.
  const uint32_t run = item(low).entry;
  if (!runs_.contains(run)) {
    std::unordered_map<const Name*, uint32_t> positions;
    for (; low < entries.indexed_count && item(low).hash == hash; ++low) {
      positions.emplace(this->name(record(Table::Entries, item(low).entry).number()),
                        item(low).entry);
    }
    runs_.emplace(run, std::move(positions));
  }
  const auto& positions = runs_.at(run);
  const auto found = positions.find(name);
  return found == positions.end() ? std::nullopt : std::optional(entry(found->second).second);
}

void Encoder::meaning(const Meaning& meaning) {
  out_.number(meaning.index());
  if (const auto* variable = std::get_if<ast::Variable*>(&meaning)) {
    if ((*variable)->module == nullptr) throw Unsaveable("a macro refers to a local variable");
    this->variable(*variable);
  } else if (const auto* prim = std::get_if<PrimId>(&meaning)) {
    out_.number(*prim);
  } else if (const auto* form = std::get_if<const CoreForm*>(&meaning)) {
    const auto listed = std::ranges::find(listed_forms(), *form);
    if (listed == listed_forms().end()) {
      throw Unsaveable(fmt::format("the form `{}` is in no table", (*form)->name));
    }
    out_.number(listed - listed_forms().begin());
  } else if (const auto* macro = std::get_if<const Macro*>(&meaning)) {
    position(place(*macro, Table::Macros, interface_.macros, &Encoder::macro_record));
  } else if (const auto* module = std::get_if<Module*>(&meaning)) {
    this->module(*module);
  }
}

Meaning Decoder::meaning(ByteReader& in) {
  switch (in.up_to(MeaningTag::Module)) {
    case MeaningTag::Unbound:
      break;
    case MeaningTag::Broken:
      return Broken{};
    case MeaningTag::Variable:
      return variable(in);
    case MeaningTag::Primitive:
      return in.up_to(all_prims().back().id);
    case MeaningTag::Form:
      return listed_forms()[in.below(listed_forms().size())];
    case MeaningTag::Macro: {
      const std::optional<Position> found = position(in, &Interface::macros);
      in.require(found.has_value());
      const auto [owner, index] = *found;
      if (owner->macros[index] == nullptr) owner->decoder->read_macro(index);
      return owner->macros[index];
    }
    case MeaningTag::Module:
      return &module(in);
  }
  return Unbound{};
}

void Encoder::macro_record(const Macro& macro) {
  const MacroRecipe& recipe = macro.recipe();
  if (find_macro_kind(recipe.kind->name) != recipe.kind) {
    throw Unsaveable(fmt::format("the kind of macro `{}` is in no table", recipe.kind->name));
  }
  if (!is_complete(recipe)) throw Unsaveable("it holds a macro of a procedure's own");
  out_.text(recipe.kind->name);
  context(recipe.definition);
  syntax(recipe.source);
  out_.number(recipe.meanings.size());
  for (const Meaning& each : recipe.meanings) meaning(each);
}

void Decoder::read_macro(uint32_t index) {
  const Level level(*this);
  ByteReader in = start_record(Table::Macros, index);
  MacroRecipe recipe{find_macro_kind(in.text()), context(in), syntax(in)};
  recipe.meanings.resize(in.count());
  for (Meaning& each : recipe.meanings) each = meaning(in);
  in.require(is_complete(recipe));
  enter(interface_.macros, index, x_.keep(recipe.kind->restore(x_, recipe)));
}

}  // namespace jird::interface
