#include "frontend/gerbil/parameters.h"

#include <algorithm>
#include <iterator>
#include <string>
#include <unordered_set>
#include <utility>

#include "frontend/classes/annotation.h"
#include "frontend/gerbil/forms.h"

namespace jird {
namespace {

using Kind = Parameter::Kind;

constexpr SourceError<std::string> kRequiredAfterOptional{
    "required-after-optional",
    "`{}` needs a default, because an optional parameter comes before it"};
constexpr SourceError<std::string> kNoParameter{"malformed-parameter",
                                                "`{}` must be followed by a parameter"};
constexpr SourceError<std::string> kRepeatedKeyword{"duplicate-keyword", "`{}` appears twice"};

Parameter parse_parameter(Expander& x, Syntax* syntax) {
  if (syntax->is_identifier()) return {Kind::Required, syntax};
  const auto parts = x.parse_list(syntax, "a parameter: name, (name default) or (name : type)", 2);
  Parameter parameter{Kind::Required, x.parse_identifier(parts[0])};
  for (size_t i = 1; i < parts.size(); ++i) {
    if (x.store.is_spelled(parts[i], ":=")) {
      if (i + 1 == parts.size() || parameter.default_value != nullptr)
        x.reject_shape(syntax, "one default");
      parameter.default_value = parts[++i];
    } else if (i == 1 && !starts_contract(x, parts[i])) {
      parameter.default_value = parts[i];
    } else {
      parameter.contract.push_back(parts[i]);
    }
  }
  if (parameter.default_value != nullptr) parameter.kind = Kind::Optional;
  return parameter;
}

// A keyword's default sees every positional parameter, unless an optional one is written after it.
void order_for_binding(Parameters& parameters) {
  const auto comes_first = [](const Parameter& parameter) {
    return parameter.kind == Kind::Required || parameter.kind == Kind::KeywordTable;
  };
  Parameters ordered;
  std::ranges::copy_if(parameters, std::back_inserter(ordered), comes_first);
  std::ranges::remove_copy_if(parameters, std::back_inserter(ordered), comes_first);
  parameters = std::move(ordered);
  if (parameters.empty() || parameters.back().kind != Kind::Rest) return;
  auto place = parameters.end() - 1;
  while (place != parameters.begin() && (place - 1)->kind == Kind::Keyword) --place;
  std::rotate(place, parameters.end() - 1, parameters.end());
}

}  // namespace

Parameters parse_parameters(Expander& x, Syntax* formals) {
  x.spend(Work::Syntax, formals->length());
  const std::vector<Syntax*> items = formals->items();
  Parameters parameters;
  std::unordered_set<Datum> keywords;
  bool has_optional = false;
  for (size_t i = 0; i < items.size(); ++i) {
    Syntax* item = items[i];
    const bool is_table = literal_of(x, item) == JIRD_KEY_MARKER;
    if (is_table || is_keyword_literal(x, item)) {
      if (++i == items.size()) x.reject(kNoParameter, item, x.store.describe(item));
      if (!keywords.insert(item->atom()).second)
        x.reject(kRepeatedKeyword, item, x.store.describe(item));
      Parameter parameter = parse_parameter(x, is_table ? x.parse_identifier(items[i]) : items[i]);
      parameter.kind = is_table ? Kind::KeywordTable : Kind::Keyword;
      parameter.keyword = item;
      parameters.push_back(parameter);
      continue;
    }
    const Parameter& parameter = parameters.emplace_back(parse_parameter(x, item));
    if (has_optional && parameter.kind == Kind::Required) {
      x.reject(kRequiredAfterOptional, item, x.spelling(parameter.name));
    }
    has_optional = parameter.kind == Kind::Optional;
  }
  if (!formals->is_list()) parameters.push_back({Kind::Rest, x.parse_identifier(formals->tail())});
  if (!keywords.empty()) order_for_binding(parameters);
  return parameters;
}

bool is_plain(const Parameters& parameters) {
  return std::ranges::all_of(parameters, [](const Parameter& parameter) {
    return parameter.kind == Kind::Required || parameter.kind == Kind::Rest;
  });
}

bool has_contract(const Parameters& parameters) {
  return std::ranges::any_of(
      parameters, [](const Parameter& parameter) { return !parameter.contract.empty(); });
}

}  // namespace jird
