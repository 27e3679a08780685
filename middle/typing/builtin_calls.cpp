// The procedures whose types depend on the shapes of their arguments.
#include <algorithm>
#include <utility>

#include "middle/typing/typer.h"

namespace jird::typing {
namespace {

constexpr SourceError<size_t, std::string> kValueCount{"value-count",
                                                       "expected {} value(s), but found {}"};
constexpr SourceError<size_t, std::string> kNoElement{"no-element", "there is no element {} in {}"};

}  // namespace

std::optional<size_t> Typer::constant_index(const Node& node) {
  const auto* constant = std::get_if<ast::Constant>(&node.form);
  if (constant == nullptr) return std::nullopt;
  const Value value = x_.datums[constant->datum];
  if (!jird_is_fixnum(value) || jird_fixnum_value(value) < 0) return std::nullopt;
  return jird_fixnum_value(value);
}

// The expected type is pushed into the parts.
TypeId Typer::construct(Call& call, const Want& want) {
  const std::string_view name = call.builtin->name;
  const size_t count = call.args.size();
  TypeId expected = expected_type(want);
  const bool is_free = expected == kAnyType || is_unknown(table_, expected);
  const size_t errors = errors_.size();
  std::vector<TypeId> parts;
  for (size_t i = 0; i < count; ++i) {
    TypeId part = kAnyType;
    if (name == "list" || name == "cons") {
      part = name == "cons" && i == 1 ? expected : table_.car(expected);
      expected = table_.cdr(expected);
    } else if (name == "values") {
      part = count == 1 ? expected
                        : table_.nth_value(table_.refine(expected, TypeId::of(types::Values)), i);
    } else {
      part = name == "box" ? table_.box_content(expected) : table_.vector_element(expected, i);
    }
    std::optional<TypeId> pushed = is_free || part == kNeverType ? kAnyType : part;
    if (name == "values" && pushed == kAnyType) pushed.reset();
    parts.push_back(check(*call.args[i].node, {pushed, want.origin}));
  }
  if (errors != errors_.size()) return unknown_;
  if (name == "cons") return table_.pair(parts[0], parts[1]);
  if (name == "box") return table_.box(parts[0]);
  if (name == "list") return table_.list(parts);
  return name == "vector" ? table_.vector(parts) : table_.values(parts);
}

// The value must fit whichever container it goes to.
TypeId Typer::store(Call& call) {
  const std::string_view name = call.builtin->name;
  const bool is_copy = name == "vector-copy!";
  const size_t position = name == "vector-set!" || name == "list-set!" || is_copy ? 2 : 1;
  const TypeBits atom = name.starts_with("vector") ? types::Vector
                        : name == "set-box!"       ? types::Box
                                                   : types::Pair;
  pass(call, 0, name == "list-set!" ? table_.list_of(kAnyType) : TypeId::of(atom));
  const std::optional<size_t> index =
      position == 2 && !is_copy ? constant_index(*call.args[1].node) : std::nullopt;
  TypeId element = kAnyType;
  for (const TypeId member : table_.members(bounds_.settle(*call.args[0].type))) {
    std::vector<TypeId> places;
    if (is_unknown(table_, member)) {
      places = {unknown_};
    } else if (atom == types::Vector) {
      const bool is_product = table_.kind(member) == TypeKind::Vector && !index;
      places = is_product ? table_.node(member).children
                          : std::vector{table_.vector_element(member, index)};
    } else if (name == "list-set!") {
      places = {table_.list_element(member)};
    } else {
      places = {name == "set-box!"   ? table_.box_content(member)
                : name == "set-car!" ? table_.car(member)
                                     : table_.cdr(member)};
    }
    for (const TypeId place : places)
      element = element == kAnyType ? place : table_.refine(element, place);
  }
  for (size_t i = 1; i < call.args.size(); ++i) {
    if (i != position) pass(call, i, TypeId::of(types::Integer));
  }
  const Origin origin{call.args[0].node->span, "what this container holds"};
  check(*call.args[position].node, {is_copy ? table_.vector_of(element) : element, &origin});
  return TypeId::of(types::Void);
}

TypeId Typer::receive_into(const ast::Lambda& lambda, TypeList types, const Want& want) {
  const TypeId result = check_with(lambda.params, types, *lambda.body, want);
  for (size_t i = 0; i < types.size(); ++i)
    check_on_entry(*lambda.body, lambda.params[i], types[i]);
  return result;
}

TypeId Typer::receive_values(Call& call, Node& consumer, TypeId values, const Want& want) {
  values = bounds_.settle(values);
  const auto* lambda = std::get_if<ast::Lambda>(&consumer.form);
  if (lambda == nullptr || lambda->has_rest) {
    const std::optional<size_t> count =
        is_unknown(table_, values) ? std::nullopt : table_.value_count(values);
    if (!count) {
      check(consumer, {unknown_});
      return conclude(call.node, unknown_, want);
    }
    ArrowType arrow;
    for (size_t i = 0; i < *count; ++i) arrow.required.push_back(table_.nth_value(values, i));
    if (lambda != nullptr && lambda->params.size() <= *count + 1 && !is_linear(values)) {
      const size_t fixed = lambda->params.size() - 1;
      std::vector<TypeId>& types = arrow.required;
      const TypeId rest = table_.list(TypeList(types).subspan(fixed));
      types.resize(fixed);
      types.push_back(rest);
      return receive_into(*lambda, types, want);
    }
    return conclude(call.node, apply_to_types(call, infer(consumer), std::move(arrow), want), want);
  }
  const TypeId first = bounds_.next_variable();
  std::vector<TypeId> types(lambda->params.size(), values);
  if (table_.kind(values) == TypeKind::Values &&
      table_.node(values).children.size() == types.size()) {
    types = table_.node(values).children;
  } else if (types.size() != 1) {
    for (TypeId& type : types) type = bounds_.new_variable();
    const bool fits = bounds_.subtype(values, table_.values(types));
    if (!fits) report(kValueCount, call.node.span, types.size(), show(values));
    for (TypeId& type : types) type = fits ? bounds_.resolve(type, first) : unknown_;
  }
  return receive_into(*lambda, types, want);
}

TypeId Typer::apply_spread(Call& call, const Want& want) {
  const size_t last = call.args.size() - 1;
  ArrowType arrow;
  bool has_unknown = false;
  for (size_t i = 0; i <= last; ++i) {
    pass(call, i, i == last ? table_.list_of(kAnyType) : kAnyType);
    if (i != 0 && i != last) arrow.required.push_back(*call.args[i].type);
    has_unknown = has_unknown || is_unknown(table_, *call.args[i].type);
  }
  if (has_unknown) return unknown_;
  TypeId list = bounds_.settle(*call.args[last].type);
  for (; table_.atoms(list) == types::Pair; list = table_.cdr(list))
    arrow.required.push_back(table_.car(list));
  if (list != TypeId::of(types::Null)) arrow.rest = table_.list_element(list);
  call.name = "the procedure that is applied";
  return apply_to_types(call, *call.args[0].type, std::move(arrow), want);
}

// The kind of number that a call gives, where its arguments say more than its arrow.
TypeId Typer::sharpen(const Call& call, TypeId result) {
  std::vector<TypeId> types;
  types.reserve(call.args.size());
  for (const Argument& arg : call.args) types.push_back(arg.type.value_or(kAnyType));
  result = library_.sharpen(*call.builtin, types, result);
  const std::string_view name = call.builtin->name;
  const TypeId integer = TypeId::of(types::Integer);
  if (name == "expt" && types.size() == 2 && constant_index(*call.args[1].node) &&
      table_.is_subtype(types[0], integer)) {
    return integer;
  }
  const bool is_exact = (name == "exact" || name == "inexact->exact") && types.size() == 1;
  const auto* inner = is_exact ? std::get_if<ast::Call>(&call.args[0].node->form) : nullptr;
  const Builtin* rounding = inner != nullptr ? library_.builtin(*inner->callee) : nullptr;
  const bool is_whole =
      rounding != nullptr && (rounding->name == "round" || rounding->name == "floor" ||
                              rounding->name == "ceiling" || rounding->name == "truncate");
  return is_whole ? table_.refine(result, integer) : result;
}

std::optional<TypeId> Typer::apply_builtin(Call& call, const Want& want) {
  const std::string_view name = call.builtin->name;
  const size_t count = call.args.size();
  if (name == "list" || name == "vector" || name == "values" || (name == "cons" && count == 2) ||
      (name == "box" && count == 1)) {
    return conclude(call.node, construct(call, want), want);
  }
  if (((name == "set-car!" || name == "set-cdr!" || name == "set-box!") && count == 2) ||
      ((name == "vector-set!" || name == "list-set!") && count == 3) ||
      (name == "vector-fill!" && count >= 2) || (name == "vector-copy!" && count >= 3)) {
    return conclude(call.node, store(call), want);
  }
  if (call.builtin->type == table_.predicate(TypeId::of(types::False)) && count == 1) {
    Outcomes test;
    check(*call.args[0].node, {.type = kAnyType, .outcomes = &test});
    std::swap(test.yes, test.no);
    return conclude(call.node, TypeId::of(types::Boolean), want, std::move(test));
  }
  if ((name == "filter" || name == "remove" || name == "partition" || name == "find") &&
      count == 2) {
    return apply_selection(call, want);
  }
  if (name == "apply" && count >= 2) return conclude(call.node, apply_spread(call, want), want);
  const auto* primitive = std::get_if<ast::Primitive>(&call.callee.form);
  if (primitive != nullptr && primitive->prim == PrimId::apply_values && count == 2) {
    return receive_values(call, *call.args[0].node, infer(*call.args[1].node), want);
  }
  if (name == "call-with-values" && count == 2) {
    Node& producer = *call.args[0].node;
    const auto* thunk = std::get_if<ast::Lambda>(&producer.form);
    const TypeId values = thunk != nullptr && thunk->params.empty()
                              ? infer(*thunk->body)
                              : apply_to_types(call, infer(producer), {}, {.is_tail = true});
    return receive_values(call, *call.args[1].node, values, want);
  }
  const bool is_list = name == "list-ref";
  const auto index = (is_list || name == "vector-ref") && count == 2
                         ? constant_index(*call.args[1].node)
                         : std::nullopt;
  if (!index) return std::nullopt;
  pass(call, 0, std::nullopt);
  TypeId product = *call.args[0].type;
  const auto length = is_list ? table_.list_length(product) : table_.vector_length(product);
  if (!length || (!is_list && table_.atoms(product) != types::Vector)) return std::nullopt;
  if (*index >= *length) {
    report(kNoElement, call.node.span, *index, show(product));
    return conclude(call.node, unknown_, want);
  }
  for (size_t i = 0; is_list && i < *index; ++i) product = table_.cdr(product);
  const TypeId element = is_list ? table_.car(product) : table_.vector_element(product, index);
  return conclude(call.node, obtain(call.node, element, want), want);
}

}  // namespace jird::typing
