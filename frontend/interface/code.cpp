// Steps, variables and nodes.
#include <algorithm>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"
#include "frontend/libraries/target.h"
#include "runtime/foreign/rows.h"

namespace jird::interface {
namespace {

// In the order of the alternatives of `ast::Node::form`.
enum class NodeTag : uint8_t {
  Constant,
  Reference,
  Primitive,
  Assign,
  If,
  Lambda,
  CaseLambda,
  Call,
  Check,
  Scope,
};
static_assert(std::variant_size_v<decltype(ast::Node::form)> == 10);

// Higher codes count the step's earlier local variables.
enum VariableCode : uint8_t { kNoVariable, kTopLevel, kNewLocal, kFirstLocal };

// The id of a foreign row differs from one process to the next, so the row itself follows it.
void write_prim(ByteWriter& out, PrimId id) {
  const bool is_foreign = prim_info(id).has(prim_flags::Foreign);
  out.number(is_foreign ? all_prims().size() : static_cast<size_t>(id));
  if (!is_foreign) return;
  const auto& [c_name, params, result, fails, code] = foreign_row(id);
  for (const auto* text : {&c_name, &code.text, &code.file, &code.cc_options, &code.ld_options}) {
    out.text(*text);
  }
  out.number(params.size());
  for (const TypeBits param : params) out.number(param);
  out.number(result);
  out.number(fails);
}

// `installed` is null unless its objects can serve.
PrimId read_prim(ByteReader& in, const CompiledModule* installed) {
  const size_t position = in.below(all_prims().size() + 1);
  if (position < all_prims().size()) return static_cast<PrimId>(position);
  ForeignRow row{};
  auto& [c_name, params, result, fails, code] = row;
  for (auto* text : {&c_name, &code.text, &code.file, &code.cc_options, &code.ld_options}) {
    *text = in.text();
  }
  params.resize(in.count());
  for (TypeBits& param : params) param = in.number<TypeBits>();
  result = in.number<TypeBits>();
  fails = in.number<bool>();
  if (installed != nullptr && !code.text.empty()) installed->use_object_for(code);
  return add_foreign_row(row);
}

}  // namespace

void Encoder::step_record(const ast::Binding& step) {
  locals_.clear();
  variable(step.variable);
  variable(step.serves);
  node(*step.value);
}

ast::Binding Decoder::step(uint32_t index, bool with_value) {
  ByteReader in = record(Table::Steps, index);
  Locals locals;
  ast::Variable* defined = optional_variable(in);
  ast::Variable* serves = optional_variable(in);
  return {defined, with_value ? node(in, locals) : nullptr, serves};
}

void Encoder::variable(const ast::Variable* variable) {
  if (variable == nullptr) {
    out_.number(kNoVariable);
  } else if (variable->module != nullptr) {
    out_.number(kTopLevel);
    module(variable->module);
    out_.number(variable->index);
  } else if (const auto [local, is_new] = locals_.try_emplace(variable, locals_.size()); is_new) {
    out_.number(kNewLocal);
    variable_record(*variable);
  } else {
    out_.number(kFirstLocal + local->second);
  }
}

ast::Variable* Decoder::optional_variable(ByteReader& in, Locals* locals) {
  switch (const uint32_t code =
              in.below(locals == nullptr ? size_t{kNewLocal} : kFirstLocal + locals->size())) {
    case kNoVariable:
      return nullptr;
    case kTopLevel: {
      const Module& home = module(in);
      return home.variable(in.below(home.variable_count()));
    }
    case kNewLocal:
      read_variable(in, *locals->emplace_back(&x_.nodes.variables.emplace_back()));
      return locals->back();
    default:
      return (*locals)[code - kFirstLocal];
  }
}

ast::Variable* Decoder::variable(ByteReader& in, Locals* locals) {
  ast::Variable* found = optional_variable(in, locals);
  in.require(found != nullptr);
  return found;
}

void Encoder::variable_record(const ast::Variable& variable) {
  out_.text(variable.name);
  span(variable.span);
  out_.number(variable.assigned);
  out_.number(variable.open_coded.has_value());
  if (variable.open_coded) out_.number(*variable.open_coded);
  optional_type(variable.sig);
  const std::optional<StaticType> checked =
      variable.is_checked_on_entry ? variable.annotation : std::nullopt;
  out_.number(checked.has_value());
  if (checked) static_type(*checked);
}

void Decoder::read_variable(ByteReader& in, ast::Variable& variable) {
  variable.name = in.text();
  variable.span = span(in);
  variable.assigned = in.number<bool>();
  if (in.number<bool>()) variable.open_coded = in.up_to(all_prims().back().id);
  variable.sig = optional_type(in);
  if (in.number<bool>()) variable.annotation = static_type(in);
  variable.is_checked_on_entry = variable.annotation.has_value();
}

void Encoder::nodes(const std::vector<ast::Node*>& nodes) {
  out_.number(nodes.size());
  for (const ast::Node* each : nodes) node(*each);
}

std::vector<ast::Node*> Decoder::nodes(ByteReader& in, Locals& locals) {
  std::vector<ast::Node*> all(in.count());
  for (ast::Node*& each : all) each = node(in, locals);
  return all;
}

void Encoder::node(const ast::Node& node) {
  span(node.span);
  out_.number(node.form.index());
  if (const auto* literal = std::get_if<ast::Constant>(&node.form)) {
    constant(x_.datums[literal->datum]);
  } else if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
    variable(reference->variable);
  } else if (const auto* primitive = std::get_if<ast::Primitive>(&node.form)) {
    write_prim(out_, primitive->prim);
  } else if (const auto* assign = std::get_if<ast::Assign>(&node.form)) {
    Module* home = assign->variable->module;
    if (home != nullptr && &file_module_of(*home) != interface_.module) {
      assigned_imports_.push_back(assign->variable);
    }
    variable(assign->variable);
    this->node(*assign->value);
  } else if (std::holds_alternative<ast::If>(node.form)) {
    ast::for_each_part(node, [&](const ast::Node& part) { this->node(part); });
  } else if (const auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
    out_.text(lambda->name);
    out_.number(lambda->params.size());
    for (const ast::Variable* param : lambda->params) variable(param);
    out_.number(lambda->has_rest);
    out_.number(lambda->part);
    this->node(*lambda->body);
  } else if (const auto* cases = std::get_if<ast::CaseLambda>(&node.form)) {
    out_.text(cases->name);
    nodes(cases->clauses);
  } else if (const auto* call = std::get_if<ast::Call>(&node.form)) {
    this->node(*call->callee);
    nodes(call->args);
  } else if (const auto* check = std::get_if<ast::Check>(&node.form)) {
    this->node(*check->value);
    out_.number(check->type);
  } else if (const auto* scope = std::get_if<ast::Scope>(&node.form)) {
    out_.number(scope->bindings.size());
    for (const ast::Binding& binding : scope->bindings) {
      variable(binding.variable);
      this->node(*binding.value);
    }
    this->node(*scope->body);
    out_.number(scope->recursive);
  }
}

// The items of a braced list are evaluated in order.
ast::Node* Decoder::node(ByteReader& in, Locals& locals) {
  const Level level(*this);
  ast::Node& made = x_.nodes.nodes.emplace_back();
  made.span = span(in);
  const auto part = [&] { return node(in, locals); };
  switch (in.up_to(NodeTag::Scope)) {
    case NodeTag::Constant:
      made.form = ast::Constant{x_.datums.hold(constant(in))};
      break;
    case NodeTag::Reference:
      made.form = ast::Reference{variable(in, &locals)};
      break;
    case NodeTag::Primitive:
      made.form = ast::Primitive{read_prim(in, interface_.is_installed && !is_cross_compiling(x_)
                                                   ? interface_.compiled.get()
                                                   : nullptr)};
      break;
    case NodeTag::Assign:
      made.form = ast::Assign{variable(in, &locals), part()};
      break;
    case NodeTag::If:
      made.form = ast::If{part(), part(), part()};
      break;
    case NodeTag::Lambda: {
      auto& lambda = made.form.emplace<ast::Lambda>();
      lambda.name = in.text();
      lambda.params.resize(in.count());
      for (ast::Variable*& param : lambda.params) param = variable(in, &locals);
      lambda.has_rest = in.number<bool>();
      in.require(!lambda.has_rest || !lambda.params.empty());
      lambda.part = in.up_to(ast::Lambda::Part::Unchecked);
      lambda.body = part();
      break;
    }
    case NodeTag::CaseLambda:
      made.form = ast::CaseLambda{std::string(in.text()), nodes(in, locals)};
      ast::for_each_part(made, [&](const ast::Node& clause) {
        in.require(std::holds_alternative<ast::Lambda>(clause.form));
      });
      break;
    case NodeTag::Call:
      made.form = ast::Call{part(), nodes(in, locals)};
      break;
    case NodeTag::Check:
      made.form = ast::Check{part(), in.number<TypeBits>()};
      break;
    case NodeTag::Scope: {
      auto& scope = made.form.emplace<ast::Scope>();
      scope.bindings.resize(in.count());
      for (ast::Binding& binding : scope.bindings)
        binding = {optional_variable(in, &locals), part()};
      scope.body = part();
      scope.recursive = in.number<bool>();
      break;
    }
  }
  return &made;
}

}  // namespace jird::interface
