// The type parser. Each datum of the input is a type.
#include "frontend/types/type_match.h"
#include "frontend/types/type_parser.h"
#include "frontend/types/type_words.h"
#include "runtime/ranges.h"
#include "testsuite/fuzz/reading.h"

namespace jird::fuzz {
namespace {

// Much longer, and the text may be past the limits of a written type.
constexpr size_t kLongestPrinted = 4000;

void expect_round_trip(Reading& reading, TypeId type) {
  TypeTable& table = reading.datums.types();
  const std::string text = table.print(type);
  if (text.size() > kLongestPrinted) return;
  const auto data = reading.read(text, Dialect::Gerbil);
  const std::optional<TypeId> again =
      data && data->size() == 1 ? parse_type(data->front(), reading.datums, reading.diagnostics)
                                : std::nullopt;
  expect(again.has_value(), "a type prints and parses back", text + reading.diagnostics.take());
  if (!table.is_subtype(type, *again) || !table.is_subtype(*again, type)) {
    expect_same(text, table.print(*again), "a type prints and parses back as the same set");
  }
}

// A match may find that a function on types is misused, which its callers report.
std::optional<TypeId> solution(TypeTable& table, TypeId a, TypeId b) try {
  TypeMatch match(table);
  const TypeId open = match.instantiate(b);
  return match.subtype(a, open) ? std::optional(match.solve(open)) : std::nullopt;
} catch (const TypeFault&) {
  return std::nullopt;
}

// What the checkers do with the types that users write.
void combine(TypeTable& table, TypeId a, TypeId b) {
  if (const std::optional<TypeId> solved = solution(table, a, b)) table.print(*solved);
  for (const TypeId made : {table.join(a, b), table.refine(a, b), table.difference(a, b),
                            table.widen(a, b), table.erase(a), table.forget_contents(a)}) {
    table.print(made);
  }
}

void fuzz_types(std::string_view text) {
  Reading reading;
  std::optional<TypeId> previous;
  for (Syntax* datum : reading.read(text, Dialect::Gerbil).value_or(std::vector<Syntax*>())) {
    const std::optional<TypeId> type = parse_type(datum, reading.datums, reading.diagnostics);
    expect(type.has_value() == reading.diagnostics.take().empty(), "a failure is reported");
    if (!type) continue;
    expect_round_trip(reading, *type);
    if (previous) combine(reading.datums.types(), *previous, *type);
    previous = type;
  }
}

Words type_words() {
  Words words;
  for (const std::string_view word :
       split_at("any never ? list table-of Maybe lacks :list :port <= & _ ! a b x: y:", ' ')) {
    words.emplace_back(word);
  }
  for (const AtomName& atom : atom_names()) words.emplace_back(atom.name);
  for (const TypeForm& form : type_forms()) words.emplace_back(form.keyword);
  return words;
}

}  // namespace

const Target kTypes{"types", fuzz_types, type_words, 10};

}  // namespace jird::fuzz
