#include "middle/flow/keyword_calls.h"

#include <fmt/core.h>

#include <algorithm>
#include <set>

#include "middle/flow/wording.h"

namespace jird::ir {
namespace {

std::string label_of(const Program& program, Value keyword) {
  return program.datums.name(program.datums.hold(keyword));
}

std::optional<std::string> known_keyword(const Program& program, const Type& type) {
  const std::optional<Value> constant =
      type.only && type.atoms == types::Keyword ? program.constant_value(type.only) : std::nullopt;
  return constant ? std::optional(label_of(program, *constant)) : std::nullopt;
}

std::optional<std::string> find_wrong_count(const KeywordDemands& demands, size_t count) {
  const size_t least = demands.required_count;
  const size_t most = demands.positional.size();
  if (count >= least && (demands.has_rest || count <= most)) return std::nullopt;
  const std::string range =
      counted_arguments(least, demands.has_rest ? std::nullopt : std::optional(most));
  return fmt::format("takes {}{}, but gets {}", range,
                     demands.keywords.empty() ? "" : " without a keyword", count);
}

}  // namespace

std::optional<KeywordBody> keyword_body_of(const Program& program, FunctionId entry) {
  const Exit& exit = program[program[entry].entry].exit;
  if (exit.kind != ExitKind::CallControl || exit.control != PrimId::apply) return std::nullopt;
  static const PrimId kSort = find_prim("%sort-arguments").value();
  const Inst& sorted = program[exit.args[1]];
  const FunctionId body = program[exit.args[0]].function;
  if (!body || !sorted.is_prim(kSort)) return std::nullopt;
  const std::optional<Value> layout = program.constant_value(sorted.args[0]);
  if (!layout) return std::nullopt;
  return KeywordBody{body, ArgumentLayout(*layout)};
}

KeywordDemands KeywordDemands::of(const Program& program, const ArgumentLayout& layout,
                                  std::span<const Type> by_slot) {
  const std::span<const Type> positional = by_slot.first(layout.positional_count());
  KeywordDemands demands{.positional = {positional.begin(), positional.end()},
                         .required_count = layout.required_count(),
                         .takes_any_keyword = layout.takes_any_keyword(),
                         .has_rest = layout.has_rest()};
  for (size_t i = 0; i < layout.keyword_count(); ++i) {
    const std::string label = label_of(program, layout.keyword(i).keyword);
    demands.keywords[label] = by_slot[positional.size() + i];
    if (layout.keyword(i).is_required != JIRD_FALSE) demands.required_keywords.push_back(label);
  }
  return demands;
}

KeywordDemands KeywordDemands::of(TypeTable& table, const ArrowType& arrow) {
  KeywordDemands demands{.required_count = arrow.required.size(),
                         .has_rest = arrow.rest.has_value()};
  for (const TypeId type : arrow.required) demands.positional.push_back(Type::from(table, type));
  for (const TypeId type : arrow.optional) demands.positional.push_back(Type::from(table, type));
  for (const auto& [label, type] : arrow.keys) demands.keywords[label] = Type::from(table, type);
  return demands;
}

std::optional<std::string> KeywordDemands::match(const Program& program, std::span<const Type> args,
                                                 std::vector<Type>& proven) const {
  proven.assign(args.size(), Type::of(types::Any));
  const auto is_refused = [&](size_t index, const Type& demand) {
    proven[index] = demand;
    return !demand.empty() && meet(args[index], demand).empty();
  };
  const bool sorts = takes_any_keyword || !keywords.empty();
  std::set<std::string> given;
  size_t count = 0;
  for (size_t i = 0; i < args.size(); ++i) {
    // `#!key` and `#!rest` are among the other objects.
    if (!sorts || !args[i].overlaps(types::Keyword | types::Other)) {
      if (count < positional.size() && is_refused(i, positional[count])) {
        return ir::mismatch(proven[i], args[i], fmt::format(" as argument {}", i + 1));
      }
      ++count;
      continue;
    }
    const std::optional<std::string> label = known_keyword(program, args[i]);
    // From here on, no argument has a sure place.
    if (!label) return std::nullopt;
    if (++i == args.size()) return fmt::format("gets no value after `{}:`", *label);
    if (!given.insert(*label).second) return fmt::format("gets `{}:` twice", *label);
    const auto named = keywords.find(*label);
    if (named == keywords.end()) {
      if (!takes_any_keyword) return fmt::format("has no keyword `{}:`", *label);
    } else if (is_refused(i, named->second)) {
      return ir::mismatch(proven[i], args[i], fmt::format(" for `{}:`", *label));
    }
  }
  if (std::optional<std::string> failure = find_wrong_count(*this, count)) return failure;
  const auto missing = std::ranges::find_if(
      required_keywords, [&](const std::string& label) { return !given.contains(label); });
  if (missing == required_keywords.end()) return std::nullopt;
  return fmt::format("needs the keyword `{}:`", *missing);
}

}  // namespace jird::ir
