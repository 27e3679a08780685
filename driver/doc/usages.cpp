#include "driver/doc/usages.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <string_view>
#include <utility>

#include "frontend/libraries/shapes.h"
#include "runtime/io/printer.h"

namespace jird::doc {
namespace {

std::string written_items(Expander& x, Syntax* items) {
  std::string text;
  for (Syntax* item : items->items()) text += ' ' + written(x, item);
  if (!items->is_list()) text += " . " + written(x, items->tail());
  return text;
}

void add_usage(std::string usage, Entry& entry) {
  if (std::ranges::count(entry.usages, usage) == 0) entry.usages.push_back(std::move(usage));
}

void add_documentation_string(Expander& x, Syntax* body, Entry& entry) {
  if (body->length() < 2 || !is_string(x, body->car())) return;
  add_sentences(entry.text, x.parse_string(body->car(), "a string"));
}

// Empty for any value, and for a set of them that has no name.
std::string_view word_for(TypeBits bits) {
  constexpr auto kMoreTypes = std::to_array<std::pair<TypeBits, std::string_view>>({
      {types::Index, "index"},
      {types::Length, "natural"},
      {types::Double, "flonum"},
      {types::Void, "void"},
  });
  for (const NamedType& type : named_types()) {
    if (type.bits == bits && bits != types::Any) return type.name;
  }
  for (const auto& [more, word] : kMoreTypes) {
    if (more == bits) return word;
  }
  return "";
}

std::string result_text(TypeBits bits) {
  if (const auto word = word_for(bits); !word.empty()) return fmt::format(" => {}", word);
  const auto word = word_for(bits & ~TypeBits{types::False});
  return word.empty() ? "" : fmt::format(" => (Maybe {})", word);
}

}  // namespace

std::string written(Expander& x, Syntax* syntax) {
  switch (syntax->kind()) {
    case Syntax::Kind::Null:
      return "()";
    case Syntax::Kind::Identifier:
      return x.spelling(syntax);
    case Syntax::Kind::Atom:
      return print_to_string(x.datums.vm(), x.datums[syntax->atom()], PrintStyle::Write, SIZE_MAX,
                             {.dialect = Dialect::Gerbil});
    case Syntax::Kind::Vector:
      return '#' + written(x, syntax->elements());
    case Syntax::Kind::Cycle:
      return "...";
    case Syntax::Kind::Pair:
      break;
  }
  const std::string head = written(x, syntax->car());
  const std::string rest = written_items(x, syntax->cdr());
  const std::string operands = rest.substr(std::min<size_t>(1, rest.size()));
  if (head == "quote" && syntax->length() == 2) return '\'' + operands;
  if (head == "@list") return '[' + operands + ']';
  if (head == "@method") return '{' + operands + '}';
  return '(' + head + rest + ')';
}

std::string usage_of(Expander& x, const std::string& head, Syntax* items) {
  return '(' + head + written_items(x, items) + ')';
}

void add_procedure(Expander& x, const std::string& head, Syntax* parameters, Syntax* body,
                   Entry& entry) {
  entry.kind = "procedure";
  std::string usage = usage_of(x, head, parameters);
  add_documentation_string(x, body, entry);
  const bool was_documented = body->length() > 1 && is_string(x, body->car());
  if (was_documented) body = body->cdr();
  if (body->length() > 2 && x.store.is_spelled(body->car(), "=>")) {
    usage += " => " + written(x, body->cdr()->car());
    if (!was_documented) add_documentation_string(x, body->cdr()->cdr(), entry);
  }
  add_usage(std::move(usage), entry);
}

void add_clauses(Expander& x, Syntax* clauses, Entry& entry) {
  for (Syntax* clause : clauses->items()) {
    if (clause->is_pair()) add_procedure(x, entry.name, clause->car(), clause->cdr(), entry);
  }
}

void add_rules(Expander& x, SyntaxList rules, Entry& entry) {
  entry.kind = "form";
  for (Syntax* rule : rules) {
    if (!rule->is_pair() || !rule->car()->is_pair()) continue;
    add_usage(usage_of(x, entry.name, rule->car()->cdr()), entry);
  }
}

void add_transformer(Expander& x, Syntax* body, Entry& entry) {
  entry.kind = "form";
  if (!body->is_pair()) return;
  add_documentation_string(x, body, entry);
  Syntax* last = body->items().back();
  if (last->length() < 3) return;
  const std::string word = head_word(x, last);
  const std::vector<Syntax*> parts = last->items();
  if (word == "lambda") add_transformer(x, last->cdr()->cdr(), entry);
  if (word == "syntax-case") add_rules(x, SyntaxList(parts).subspan(3), entry);
  if (word.ends_with("-rules")) add_rules(x, SyntaxList(parts).subspan(2), entry);
}

void add_signatures(Expander& x, const ast::Variable& variable, Entry& entry) {
  for (const ast::Signature& signature : facts_of(variable).signatures) {
    std::string usage = '(' + entry.name;
    size_t positional_count = 0;
    for (const ast::Signature::Parameter& parameter : signature.parameters) {
      if (parameter.keyword) usage += fmt::format(" {}:", x.datums.name(*parameter.keyword));
      const bool is_optional = !parameter.keyword && ++positional_count > signature.required_count;
      usage += is_optional ? " [" + parameter.name + ']' : ' ' + parameter.name;
    }
    entry.kind = "procedure";
    add_usage(usage + (signature.has_rest ? " . rest)" : ")"), entry);
  }
}

Entry entry_of(const Prim& prim) {
  std::string usage = fmt::format("({}", prim.name);
  for (const TypeBits& parameter : prim.params) {
    const std::string_view word = word_for(parameter);
    usage += fmt::format(" {}", word.empty() ? "value" : word);
    if (std::ranges::count(prim.params, parameter) < 2) continue;
    usage += std::to_string(std::count(prim.params.data(), &parameter + 1, parameter));
  }
  usage += prim.has(prim_flags::Constructs) && prim.params.empty() ? " value ...)" : ")";
  return {.name = std::string(prim.name),
          .kind = "procedure",
          .usages = {usage + result_text(prim.result)},
          .text = std::string(prim.doc)};
}

Entry entry_of(const CoreForm& form) {
  constexpr std::string_view kOr = ") or (";
  Entry entry{.name = std::string(form.name), .kind = "form", .text = std::string(form.doc)};
  std::string_view usage = form.usage;
  for (size_t end = usage.find(kOr); end != std::string_view::npos; end = usage.find(kOr)) {
    entry.usages.emplace_back(usage.substr(0, end + 1));
    usage.remove_prefix(end + kOr.size() - 1);
  }
  if (!usage.empty()) entry.usages.emplace_back(usage);
  // Several definers share the usage of one.
  if (usage.starts_with("(def")) entry.name = usage.substr(1, usage.find(' ') - 1);
  return entry;
}

}  // namespace jird::doc
