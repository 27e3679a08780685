#include "middle/build_ssa.h"

#include <algorithm>
#include <utility>

#include "frontend/module.h"
#include "middle/argument_place.h"
#include "middle/flow/outline.h"
#include "middle/overloaded.h"
#include "middle/ssa_builder.h"
#include "middle/type.h"

namespace jird::ir {
namespace {

std::string_view public_name(const Prim& prim) {
  return prim.name.substr(prim.name.starts_with('%') ? 1 : 0);
}

// Every call is built with a block to return to. Where that block only returns, it is a tail call.
void mark_tail_calls(Program& program) {
  for_each_block(program, [&](FunctionId, Block& block) {
    make_tail_call(program, block.exit);
    block.exit.origin.is_tail = block.exit.is_tail_call();
  });
  program.refresh();
}

// Marks the checks that a library procedure makes of its arguments themselves, and not their parts.
void place_arguments(Program& program, FunctionId function, size_t first_inst) {
  const std::vector<ValueId>& params = program.params(function);
  const bool is_unary = params.size() == 1 && !program[function].has_rest;
  const auto is_given = [&](ValueId value) {
    return program.constant_value(value) || std::ranges::count(params, value) != 0;
  };
  for (ValueId id{static_cast<uint32_t>(first_inst)}; id.index < program.insts.size(); ++id.index) {
    Inst& inst = program[id];
    const bool checks = inst.op == Op::CheckType ||
                        (inst.op == Op::Prim && prim_info(inst.prim).has(prim_flags::SelfChecks));
    if (checks && !inst.origin.span && std::ranges::all_of(inst.args, is_given))
      inst.index = ArgumentPlace{1, is_unary ? 1U : 0U}.pack();
  }
}

// As "loop in parse", or "lambda in parse".
std::string title_of(std::string_view name, std::string_view outermost) {
  const std::string own(name.empty() ? "lambda" : name);
  return outermost.empty() || outermost == name ? own : own + " in " + std::string(outermost);
}

}  // namespace

void SsaBuilder::build() {
  start();
  for (const ast::Binding& binding : source_.top_level) run_top_level(binding);
  if (source_.result != nullptr) {
    return_value_of(*source_.result);
  } else {
    leave(unspecified());
  }
  finish();
}

void SsaBuilder::build_outlined(Outline& outline) {
  outline_ = &outline;
  start();
  std::vector<ValueId> parts;
  for (const auto& [variable, value, serves] : source_.top_level) {
    if (const ValueId fixed = variable != nullptr ? fixed_value(*variable) : ValueId()) {
      outline.definitions.push_back({variable, parts.emplace_back(fixed), {}, {}});
      continue;
    }
    const FunctionId step = open_top_level();
    const ValueId result = value_of(*value);
    if (variable != nullptr) {
      set_global(*variable, result);
      outline.definitions.push_back({variable, {}, global_for(*variable), step});
    }
    leave(unspecified());
    parts.push_back(program_[step].value);
  }
  code_.block = program_[program_.main].entry;
  leave(code_.prim(PrimId::vector, std::move(parts)));
  finish();
}

FunctionId SsaBuilder::open_top_level() {
  const FunctionId function = open_function("main", {}, false);
  program_[program_[function].value].floats = true;
  code_.block = program_[function].entry;
  return function;
}

void SsaBuilder::start() {
  for (const ast::Binding& binding : source_.top_level) {
    if (binding.variable != nullptr) state(*binding.variable).definition = binding.value;
  }
  program_.is_open = source_.is_open;
  home_ = "main";
  program_.main = open_top_level();
}

void SsaBuilder::finish() {
  while (!pending_.empty()) {
    const Pending next = pending_.back();
    pending_.pop_back();
    home_ = program_[next.function].home;
    fill_function(next.function, *next.lambda);
  }
  program_.refresh();
}

void SsaBuilder::blame(const ast::Node& node, std::string_view name) {
  if (outline_ == nullptr && !sources_.is_user_code(node.span)) {
    code_.origin = {{}, library_procedure_};
  } else {
    code_.origin = {.span = node.span, .who = visible_name(name), .procedure = procedure_};
  }
}

std::optional<Datum> SsaBuilder::visible_name(std::string_view name) {
  if (name.empty() || name.starts_with('%')) return std::nullopt;
  return program_.datums.symbol(name);
}

FunctionId SsaBuilder::open_function(std::string_view name, Span span, bool has_rest) {
  return program_.add_function(
      {.name = std::string(name),
       .home = home_,
       .origin = {sources_.is_user_code(span) ? span : Span(), visible_name(name)},
       .entry = program_.add_block(),
       .has_rest = has_rest});
}

ValueId SsaBuilder::declare_procedure(const ast::Node& node, std::vector<Pending>& bodies,
                                      bool floats) {
  ValueId value;
  if (const auto* lambda = std::get_if<ast::Lambda>(&node.form)) {
    const FunctionId function = open_function(lambda->name, node.span, lambda->has_rest);
    program_[function].is_entry = lambda->part == ast::Lambda::Part::Entry;
    bodies.push_back({function, &node});
    if (outline_ != nullptr) outline_->lambdas[function] = &node;
    value = program_[function].value;
  } else {
    const auto& cases = std::get<ast::CaseLambda>(node.form);
    std::vector<ValueId> args{program_.constant(
        cases.name.empty() ? JIRD_FALSE : intern(program_.datums.vm(), cases.name))};
    for (const ast::Node* clause : cases.clauses)
      args.push_back(declare_procedure(*clause, bodies, floats));
    value = program_.insts.add(
        {.op = Op::CaseLambda, .args = std::move(args), .type = types::Procedure});
  }
  program_[value].floats = floats;
  if (!floats) program_[code_.block].insts.push_back(value);
  return value;
}

void SsaBuilder::fill_function(FunctionId function, const ast::Node& node) {
  const auto& lambda = std::get<ast::Lambda>(node.form);
  const BlockId outer_block = std::exchange(code_.block, program_[function].entry);
  const bool was_in_library = std::exchange(in_library_, !sources_.is_user_code(node.span));
  const std::optional<Datum> outer_procedure = library_procedure_;
  if (in_library_ && !was_in_library) library_procedure_ = visible_name(lambda.name);
  const std::optional<Datum> outer_title = procedure_;
  const std::string_view outermost = outermost_name_;
  Origin& own = program_[function].origin;
  if (!in_library_) {
    own.procedure = procedure_ = program_.datums.symbol(title_of(lambda.name, outermost));
    if (outermost.empty()) outermost_name_ = lambda.name;
  }
  const Origin outer_origin =
      std::exchange(code_.origin, {.span = own.span, .procedure = own.procedure});

  for (const ast::Variable* param : lambda.params)
    bind(*param, program_.add_param(code_.block), param->assigned);
  const size_t first_inst = program_.insts.size();
  return_value_of(*lambda.body);
  if (in_library_ && !was_in_library && library_procedure_)
    place_arguments(program_, function, first_inst);

  code_.origin = outer_origin;
  outermost_name_ = outermost;
  procedure_ = outer_title;
  library_procedure_ = outer_procedure;
  in_library_ = was_in_library;
  code_.block = outer_block;
}

const ast::Variable* SsaBuilder::holder_of(PrimId prim) {
  const auto found = source_.primitives.find(prim);
  return found != source_.primitives.end() && is_external(*found->second) ? found->second : nullptr;
}

ValueId SsaBuilder::procedure_for(PrimId id) {
  ValueId& value = prim_procedures_[id];
  if (value) return value;
  const Prim& prim = prim_info(id);
  const FunctionId function = open_function(public_name(prim), {}, false);
  program_[function].home = "primitive#" + std::string(prim.name);
  if (outline_ != nullptr) outline_->primitives[function] = id;
  Emitter code(program_, program_[function].entry);
  code.origin = program_[function].origin;
  std::vector<ValueId> params(prim.params.size());
  for (ValueId& param : params) param = program_.add_param(code.block);
  const size_t first_inst = program_.insts.size();
  leave(code, code.apply(id, params));
  place_arguments(program_, function, first_inst);
  value = program_[function].value;
  program_[value].floats = true;
  return value;
}

ValueId SsaBuilder::literal(Datum datum) {
  const Value value = program_.datums[datum];
  // What it holds is known where it is written, and not everywhere.
  if (outline_ != nullptr && (atom_of(value) & (types::Pair | types::Vector)) != 0) {
    return code_.add({.op = Op::Constant, .datum = datum});
  }
  return program_.constant(value);
}

std::string_view SsaBuilder::name_of(const ast::Node& callee) {
  if (const auto* primitive = std::get_if<ast::Primitive>(&callee.form))
    return prim_info(primitive->prim).name;
  const auto* reference = std::get_if<ast::Reference>(&callee.form);
  return reference != nullptr ? std::string_view(reference->variable->name) : "";
}

ValueId SsaBuilder::callee_of(const ast::Call& call) {
  const auto found = source_.copies.find(&call);
  if (found == source_.copies.end()) return value_of(*call.callee);
  const ast::Node& original = *found->second;
  if (const auto* primitive = std::get_if<ast::Primitive>(&original.form)) {
    return procedure_for(primitive->prim);
  }
  ValueId& copy = copies_[&original];
  if (!copy) {
    const std::string outer_home =
        std::exchange(home_, "copy#" + std::string(name_of(*call.callee)));
    copy = declare_procedure(original, pending_, true);
    home_ = outer_home;
  }
  return copy;
}

ValueId SsaBuilder::value_of_call(const ast::Node& node, const ast::Call& call) {
  std::vector<ValueId> args;
  args.reserve(call.args.size() + 1);
  for (const ast::Node* arg : call.args) args.push_back(value_of(*arg));
  if (const auto prim = open_coded(call)) {
    blame(node, name_of(*call.callee));
    const ValueId value = code_.apply(*prim, args);
    if (outline_ != nullptr && outline_->questions.contains(&node)) outline_->asked[value] = &node;
    return value;
  }
  args.insert(args.begin(), callee_of(call));
  blame(node, name_of(*call.callee));
  code_.origin.is_unary = call.args.size() == 1;
  if (!program_[args[0]].makes_procedure()) code_.check(args[0], types::Procedure);
  return code_.call({.kind = ExitKind::Call, .args = std::move(args)});
}

void SsaBuilder::deliver(const ast::Node& node, BlockId done) {
  const ast::Node* next = &node;
  while (true) {
    if (const auto* choice = std::get_if<ast::If>(&next->form)) {
      const BlockId no = code_.branch(value_of(*choice->test));
      deliver(*choice->consequent, done);
      code_.block = no;
      next = choice->alternative;
    } else if (const auto* scope = std::get_if<ast::Scope>(&next->form)) {
      bind_scope(*scope);
      next = scope->body;
    } else {
      break;
    }
  }
  const ValueId value = value_of(*next);
  if (done) {
    code_.jump(done, {value});
  } else {
    leave(code_, value);
  }
}

void SsaBuilder::leave(Emitter& code, ValueId value) {
  code.finish({.kind = ExitKind::Return, .args = {value}});
}

ValueId SsaBuilder::value_of(const ast::Node& node) {
  const ValueId value = compute(node);
  if (program_.on_value) program_.on_value(node, value);
  return value;
}

ValueId SsaBuilder::compute(const ast::Node& node) {
  return std::visit(
      Overloaded{
          [&](const ast::Constant& constant) { return literal(constant.datum); },
          [&](const ast::Reference& use) { return reference(node, *use.variable); },
          [&](const ast::Primitive& primitive) {
            const ast::Variable* holder = holder_of(primitive.prim);
            return holder != nullptr ? load(node, *holder) : procedure_for(primitive.prim);
          },
          [&](const ast::Assign& set) { return assign(node, *set.variable, value_of(*set.value)); },
          [&](const ast::If&) {
            const BlockId done = program_.add_block();
            deliver(node, done);
            code_.block = done;
            return program_.add_param(done);
          },
          [&](const ast::Call& call) { return value_of_call(node, call); },
          [&](const ast::Check& check) {
            const ValueId value = value_of(*check.value);
            blame(node, "");
            code_.check(value, check.type);
            return unspecified();
          },
          [&](const ast::Scope& scope) {
            bind_scope(scope);
            return value_of(*scope.body);
          },
          [&](const auto& /*procedure*/) {
            std::vector<Pending> bodies;
            const ValueId value = declare_procedure(node, bodies, false);
            for (const Pending& body : bodies) fill_function(body.function, *body.lambda);
            return value;
          }},
      node.form);
}

void build_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program) {
  SsaBuilder(source, sources, program).build();
  mark_tail_calls(program);
}

void build_outlined_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program,
                        Outline& outline) {
  SsaBuilder(source, sources, program).build_outlined(outline);
}

}  // namespace jird::ir
