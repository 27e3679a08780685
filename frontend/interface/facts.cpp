// Types, and the facts of top-level variables.
#include <utility>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"
#include "frontend/types/kinds.h"
#include "frontend/types/type_store.h"
#include "frontend/types/well_formed.h"

namespace jird::interface {
namespace {

// No other module can name a class that a procedure defines.
bool has_local_binding(const TypeTable& table, TypeId root) {
  bool has_one = false;
  walk_nodes(table, root, [&](TypeId, const TypeNode& node) {
    has_one = has_one || (node.binding != nullptr && node.binding->module == nullptr);
    return TypeList(node.children);
  });
  return has_one;
}

}  // namespace

void Encoder::type(TypeId type) {
  const bool is_local = !type.is_atoms() && has_local_binding(x_.datums.types(), type);
  type_part(is_local ? TypeId::of(x_.datums.types().atoms(type)) : type);
}

// An odd number is the position of a record.
void Encoder::type_part(TypeId type) {
  if (type.is_atoms()) {
    out_.number(2 * uint64_t{type.raw});
    return;
  }
  const auto [entry, is_new] = type_indexes_.try_emplace(type);
  if (is_new) entry->second = add_record(Table::Types, [this, type] { type_record(type); });
  out_.number(2 * uint64_t{entry->second} + 1);
}

void Encoder::type_record(TypeId type) {
  const TypeNode& node = x_.datums.types().node(type);
  out_.number(node.kind);
  out_.number(node.children.size());
  for (const TypeId child : node.children) type_part(child);
  out_.text(node.label);
  variable(node.binding);
  out_.number(node.number);
}

TypeId Decoder::type(ByteReader& in) {
  const uint32_t code = in.number();
  if (code % 2 == 0) {
    in.require(code / 2 < 2 * kAbsentAtom);
    return {code / 2};
  }
  if (const auto known = types_.find(code); known != types_.end()) return known->second;
  const Level level(*this);
  ByteReader fields = start_record(Table::Types, code / 2);
  TypeNode node{fields.up_to(TypeKind::Unused)};
  node.children.resize(fields.count());
  for (TypeId& child : node.children) child = type(fields);
  node.label = fields.text();
  node.binding = optional_variable(fields);
  node.number = fields.number();
  fields.require(is_well_formed(x_.datums.types(), node));
  const TypeId made = x_.datums.types().intern(std::move(node));
  return types_[code] = made;
}

void Encoder::optional_type(std::optional<TypeId> type) {
  out_.number(type.has_value());
  if (type) this->type(*type);
}

std::optional<TypeId> Decoder::optional_type(ByteReader& in) {
  return in.number<bool>() ? std::optional(type(in)) : std::nullopt;
}

void Encoder::static_type(StaticType type) {
  this->type(type.base);
  out_.number(type.is_nullable);
}

StaticType Decoder::static_type(ByteReader& in) { return {type(in), in.number<bool>()}; }

void Encoder::signature(const ast::Signature& signature) {
  out_.number(signature.parameters.size());
  for (const ast::Signature::Parameter& parameter : signature.parameters) {
    out_.text(parameter.name);
    static_type(parameter.type);
    out_.number(parameter.has_predicate);
    out_.number(parameter.keyword.has_value());
    if (parameter.keyword) constant(x_.datums[*parameter.keyword]);
  }
  out_.number(signature.required_count);
  out_.number(signature.has_rest);
  out_.number(signature.takes_keywords);
  out_.number(signature.is_typed_def);
  const bool is_top_level =
      signature.unchecked != nullptr && signature.unchecked->module != nullptr;
  variable(is_top_level ? signature.unchecked : nullptr);
  out_.number(signature.result_kind);
  static_type(signature.result);
  optional_type(signature.tested);
}

// The items of a braced list are evaluated in order.
ast::Signature Decoder::signature(ByteReader& in) {
  std::vector<ast::Signature::Parameter> parameters(in.count());
  for (ast::Signature::Parameter& parameter : parameters) {
    parameter = {std::string(in.text()), static_type(in), in.number<bool>()};
    if (in.number<bool>()) parameter.keyword = x_.datums.hold(constant(in));
  }
  return {.parameters = std::move(parameters),
          .required_count = in.number(),
          .has_rest = in.number<bool>(),
          .takes_keywords = in.number<bool>(),
          .is_typed_def = in.number<bool>(),
          .unchecked = optional_variable(in),
          .result_kind = in.up_to(ast::Signature::Result::Checked),
          .result = static_type(in),
          .tested = optional_type(in)};
}

void Encoder::facts_record(const ast::Facts& facts) {
  static_type(facts.type);
  out_.number(facts.is_likely);
  out_.number(facts.signatures.size());
  for (const ast::Signature& each : facts.signatures) signature(each);
  const ast::Summary& summary = facts.summary;
  for (const auto& part : {summary.type, summary.if_true, summary.if_false}) optional_type(part);
  out_.number(summary.is_clean);
  out_.number(summary.may_escape);
}

ast::Facts Decoder::facts(uint32_t index) {
  ByteReader in = record(Table::Facts, index);
  ast::Facts facts{static_type(in), in.number<bool>()};
  facts.signatures.resize(in.count());
  for (ast::Signature& each : facts.signatures) each = signature(in);
  facts.summary = {optional_type(in), optional_type(in), optional_type(in), in.number<bool>(),
                   in.number<bool>()};
  return facts;
}

}  // namespace jird::interface
