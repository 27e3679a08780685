#include "middle/build_ssa.h"

#include <unordered_map>
#include <utility>

#include "frontend/module.h"
#include "middle/definition_order.h"
#include "middle/emitter.h"
#include "middle/flow/outline.h"
#include "middle/hierarchy.h"
#include "middle/overloaded.h"
#include "middle/type.h"

namespace jird::ir {
namespace {

std::string_view public_name(const Prim& prim) {
  return prim.name.substr(prim.name.starts_with('%') ? 1 : 0);
}

class Builder {
 public:
  Builder(const LinkedProgram& source, const SourceMap& sources, Program& program)
      : source_(source), sources_(sources), program_(program), order_(source), code_(program, {}) {}

  void build() {
    start();
    for (const ast::Binding& binding : source_.top_level) run_top_level(binding);
    if (source_.result != nullptr) {
      return_value_of(*source_.result);
    } else {
      leave(unspecified());
    }
    finish();
  }

  void build_outlined(Outline& outline) {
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

 private:
  struct VariableState {
    const ast::Node* definition = nullptr;  // of a top-level variable
    ValueId value;                          // what it always holds, or else its cell
    bool in_cell = false;
    bool is_settled = false;  // `value` has been looked for, for a top-level variable
    GlobalId global;
  };
  struct Pending {
    FunctionId function;
    const ast::Node* lambda;
  };

  FunctionId open_top_level() {
    const FunctionId function = open_function("main", {}, false);
    program_[program_[function].value].floats = true;
    code_.block = program_[function].entry;
    return function;
  }

  void start() {
    for (const ast::Binding& binding : source_.top_level) {
      if (binding.variable != nullptr) state(*binding.variable).definition = binding.value;
    }
    program_.is_open = source_.is_open;
    home_ = "main";
    program_.main = open_top_level();
  }

  void finish() {
    while (!pending_.empty()) {
      const Pending next = pending_.back();
      pending_.pop_back();
      home_ = program_[next.function].home;
      fill_function(next.function, *next.lambda);
    }
    program_.refresh();
  }

  VariableState& state(const ast::Variable& variable) { return variables_[&variable]; }
  ValueId unspecified() { return program_.constant(JIRD_VOID); }

  // In library code, the enclosing procedure is blamed rather than the `name` that it uses.
  void blame(const ast::Node& node, std::string_view name) {
    if (outline_ == nullptr && !sources_.is_user_code(node.span)) {
      code_.origin = {{}, library_procedure_};
    } else {
      code_.origin = {node.span, visible_name(name)};
    }
  }
  std::optional<Datum> visible_name(std::string_view name) {
    if (name.empty() || name.starts_with('%')) return std::nullopt;
    return program_.datums.symbol(name);
  }

  // Top-level variables.

  static std::string qualified_name(const ast::Variable& variable) {
    const std::string& module = variable.module->id;
    return module.empty() ? variable.name : module + "#" + variable.name;
  }

  bool is_shared(const ast::Variable& variable) {
    if (outline_ != nullptr) return is_external(variable);
    return source_.is_open && variable.module != nullptr &&
           variable.module != source_.private_module && !is_inner_part(variable);
  }
  // Only its entry names the body of a typed procedure, and only the library's entries
  // are copied to other programs.
  bool is_inner_part(const ast::Variable& variable) {
    const ast::Node* definition = state(variable).definition;
    const auto* part =
        definition != nullptr ? std::get_if<ast::Lambda>(&definition->form) : nullptr;
    return part != nullptr && !variable.module->is_stdlib && !variable.module->is_open &&
           part->part == ast::Lambda::Part::Unchecked;
  }
  bool is_external(const ast::Variable& variable) {
    return variable.module != nullptr && state(variable).definition == nullptr;
  }
  // A macro of the user's may come to assign a variable in code that does not exist yet.
  bool is_stored_outside(const ast::Variable& variable) {
    if (!is_shared(variable)) return false;
    if (variable.assigned || is_external(variable)) return true;
    const ast::Node& definition = *state(variable).definition;
    return !variable.module->is_stdlib && !is_procedure(definition) &&
           !std::holds_alternative<ast::Call>(definition.form);
  }
  // A module of the user's may have stopped half-way, and an interactive one may lack the name.
  bool may_be_undefined(const ast::Variable& variable) {
    if (outline_ != nullptr && variable.module != nullptr) return false;
    return order_.may_be_early(variable) || (is_external(variable) && !variable.module->is_stdlib);
  }

  GlobalId global_for(const ast::Variable& variable) {
    GlobalId& global = state(variable).global;
    if (!global) {
      global =
          program_.globals.add({qualified_name(variable), is_shared(variable) ? &variable : nullptr,
                                is_stored_outside(variable)});
    }
    return global;
  }

  // The floating value that a top-level variable always holds once it is defined, if there is one.
  ValueId fixed_value(const ast::Variable& variable) {
    VariableState& known = state(variable);
    if (std::exchange(known.is_settled, true) || variable.assigned || is_stored_outside(variable))
      return known.value;
    const auto& form = known.definition->form;
    // Diagnosis knows constants and record types by their globals.
    if (outline_ != nullptr &&
        (std::holds_alternative<ast::Constant>(form) || std::holds_alternative<ast::Call>(form))) {
      return {};
    }
    const std::string outer_home = std::exchange(home_, qualified_name(variable));
    if (const auto* constant = std::get_if<ast::Constant>(&form)) {
      known.value = program_.constant(program_.datums[constant->datum]);
    } else if (const auto* primitive = std::get_if<ast::Primitive>(&form)) {
      if (holder_of(primitive->prim) == nullptr) known.value = procedure_for(primitive->prim);
    } else if (const auto* alias = std::get_if<ast::Reference>(&form)) {
      if (!order_.may_be_early(*alias->variable)) known.value = fixed_value(*alias->variable);
    } else if (const auto* call = std::get_if<ast::Call>(&form)) {
      known.value = static_type(program_, *call,
                                [&](const ast::Variable& super) { return fixed_value(super); });
    } else if (is_procedure(*known.definition)) {
      known.value = declare_procedure(*known.definition, pending_, true);
    }
    home_ = outer_home;
    return known.value;
  }

  void set_global(const ast::Variable& variable, ValueId value) {
    code_.add({.op = Op::GlobalSet, .args = {value}, .global = global_for(variable)});
  }

  void run_top_level(const ast::Binding& binding) {
    if (binding.variable == nullptr) {
      value_of(*binding.value);
    } else if (is_shared(*binding.variable) && fixed_value(*binding.variable)) {
      set_global(*binding.variable, fixed_value(*binding.variable));
    } else if (!binds_procedure(binding) && !fixed_value(*binding.variable)) {
      set_global(*binding.variable, value_of(*binding.value));
    } else if (order_.may_be_early(*binding.variable)) {
      // Uses take the fixed value, and the global only says that it is defined.
      set_global(*binding.variable, unspecified());
    }
  }

  // Variables.

  ValueId load(const ast::Node& node, const ast::Variable& variable) {
    const VariableState& known = state(variable);
    const bool may_be_early = may_be_undefined(variable);
    const ValueId fixed = variable.module ? fixed_value(variable)
                          : known.in_cell ? ValueId()
                                          : known.value;
    if (fixed && !(variable.module && may_be_early)) return fixed;
    const ValueId stored = variable.module
                               ? code_.add({.op = Op::GlobalRef, .global = global_for(variable)})
                               : code_.prim(PrimId::cell_ref, {known.value});
    if (may_be_early) {
      blame(node, variable.name);
      code_.add({.op = Op::CheckDefined, .args = {stored}});
    }
    return fixed ? fixed : stored;
  }

  ValueId reference(const ast::Node& node, const ast::Variable& variable) {
    const ValueId value = load(node, variable);
    if (outline_ != nullptr) outline_->variables.try_emplace(value, &variable);
    return value;
  }

  ValueId assign(const ast::Node& node, const ast::Variable& variable, ValueId value) {
    if (order_.may_be_early(variable)) load(node, variable);
    store(variable, value);
    if (outline_ != nullptr) {
      outline_->assignments[program_[code_.block].insts.back()] = {&variable, node.span};
    }
    return unspecified();
  }

  void store(const ast::Variable& variable, ValueId value) {
    if (variable.module) {
      set_global(variable, value);
    } else {
      code_.prim(PrimId::cell_set, {state(variable).value, value});
    }
  }

  void bind(const ast::Variable& variable, ValueId value, bool in_cell) {
    state(variable).in_cell = in_cell;
    state(variable).value = in_cell ? code_.prim(PrimId::cell, {value}) : value;
  }

  void bind_in_order(const ast::Binding& binding) {
    const ValueId value = value_of(*binding.value);
    if (binding.variable == nullptr) return;
    if (state(*binding.variable).in_cell) {
      store(*binding.variable, value);
    } else {
      bind(*binding.variable, value, binding.variable->assigned);
    }
  }

  void bind_scope(const ast::Scope& scope) {
    if (!scope.recursive) {
      for (const ast::Binding& binding : scope.bindings) bind_in_order(binding);
      return;
    }
    for (const ast::Binding& binding : scope.bindings) {
      if (binding.variable != nullptr && !binds_procedure(binding) &&
          order_.may_be_early(*binding.variable)) {
        bind(*binding.variable, program_.constant(JIRD_UNDEFINED), true);
      }
    }
    for (const DefinitionOrder::Step& step : order_.steps(scope)) {
      std::vector<Pending> bodies;
      for (const ast::Binding* binding : step.procedures) {
        bind(*binding->variable, declare_procedure(*binding->value, bodies, false), false);
      }
      for (const Pending& body : bodies) fill_function(body.function, *body.lambda);
      if (step.other != nullptr) bind_in_order(*step.other);
    }
  }

  // Procedures.

  FunctionId open_function(std::string_view name, Span span, bool has_rest) {
    return program_.add_function(
        {.name = std::string(name),
         .home = home_,
         .origin = {sources_.is_user_code(span) ? span : Span(), visible_name(name)},
         .entry = program_.add_block(),
         .has_rest = has_rest});
  }

  // Makes the procedure's value, and leaves the code of its clauses to be built from `bodies`.
  ValueId declare_procedure(const ast::Node& node, std::vector<Pending>& bodies, bool floats) {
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

  void fill_function(FunctionId function, const ast::Node& node) {
    const auto& lambda = std::get<ast::Lambda>(node.form);
    const BlockId outer_block = std::exchange(code_.block, program_[function].entry);
    const bool was_in_library = std::exchange(in_library_, !sources_.is_user_code(node.span));
    const std::optional<Datum> outer_procedure = library_procedure_;
    if (in_library_ && !was_in_library) library_procedure_ = visible_name(lambda.name);

    for (const ast::Variable* param : lambda.params)
      bind(*param, program_.add_param(code_.block), param->assigned);
    return_value_of(*lambda.body);

    library_procedure_ = outer_procedure;
    in_library_ = was_in_library;
    code_.block = outer_block;
  }

  // The variable of another program that has a primitive's procedure, if there is one.
  const ast::Variable* holder_of(PrimId prim) {
    const auto found = source_.primitives.find(prim);
    return found != source_.primitives.end() && is_external(*found->second) ? found->second
                                                                            : nullptr;
  }

  // A primitive as a first-class procedure.
  ValueId procedure_for(PrimId id) {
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
    leave(code, code.apply(id, params));
    value = program_[function].value;
    program_[value].floats = true;
    return value;
  }

  // Expressions.

  ValueId literal(Datum datum) {
    const Value value = program_.datums[datum];
    // What it holds is known where it is written, and not everywhere.
    if (outline_ != nullptr && (atom_of(value) & (types::Pair | types::Vector)) != 0) {
      return code_.add({.op = Op::Constant, .datum = datum});
    }
    return program_.constant(value);
  }

  static std::string_view name_of(const ast::Node& callee) {
    if (const auto* primitive = std::get_if<ast::Primitive>(&callee.form))
      return prim_info(primitive->prim).name;
    const auto* reference = std::get_if<ast::Reference>(&callee.form);
    return reference != nullptr ? std::string_view(reference->variable->name) : "";
  }

  ValueId callee_of(const ast::Call& call) {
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

  ValueId value_of_call(const ast::Node& node, const ast::Call& call) {
    std::vector<ValueId> args;
    args.reserve(call.args.size() + 1);
    for (const ast::Node* arg : call.args) args.push_back(value_of(*arg));
    if (const auto prim = open_coded(call)) {
      blame(node, name_of(*call.callee));
      const ValueId value = code_.apply(*prim, args);
      if (outline_ != nullptr && outline_->questions.contains(&node))
        outline_->asked[value] = &node;
      return value;
    }
    args.insert(args.begin(), callee_of(call));
    blame(node, name_of(*call.callee));
    if (!program_[args[0]].makes_procedure()) code_.check(args[0], types::Procedure);
    return code_.call({.kind = ExitKind::Call, .args = std::move(args)});
  }

  // Ends the current block, and returns the blocks for a true and a false test.
  std::pair<BlockId, BlockId> branch_on(const ast::Node& test) {
    const ValueId condition = value_of(test);
    const BlockId yes = program_.add_block();
    const BlockId no = program_.add_block();
    code_.finish({.kind = ExitKind::Branch, .args = {condition}, .target = yes, .otherwise = no});
    return {yes, no};
  }

  // Passes the value of `node` to the block `done`, or without one, returns it.
  void deliver(const ast::Node& node, BlockId done) {
    const ast::Node* next = &node;
    while (true) {
      if (const auto* choice = std::get_if<ast::If>(&next->form)) {
        const auto [yes, no] = branch_on(*choice->test);
        code_.block = yes;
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
      code_.finish({.kind = ExitKind::Jump, .args = {value}, .target = done});
    } else {
      leave(code_, value);
    }
  }

  void return_value_of(const ast::Node& node) { deliver(node, {}); }
  void leave(ValueId value) { leave(code_, value); }
  static void leave(Emitter& code, ValueId value) {
    code.finish({.kind = ExitKind::Return, .args = {value}});
  }

  ValueId value_of(const ast::Node& node) {
    const ValueId value = compute(node);
    if (program_.on_value) program_.on_value(node, value);
    return value;
  }

  ValueId compute(const ast::Node& node) {
    return std::visit(
        Overloaded{[&](const ast::Constant& constant) { return literal(constant.datum); },
                   [&](const ast::Reference& use) { return reference(node, *use.variable); },
                   [&](const ast::Primitive& primitive) {
                     const ast::Variable* holder = holder_of(primitive.prim);
                     return holder != nullptr ? load(node, *holder) : procedure_for(primitive.prim);
                   },
                   [&](const ast::Assign& set) {
                     return assign(node, *set.variable, value_of(*set.value));
                   },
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

  const LinkedProgram& source_;
  const SourceMap& sources_;
  Program& program_;
  const DefinitionOrder order_;
  Outline* outline_ = nullptr;  // for diagnosis
  std::unordered_map<const ast::Variable*, VariableState> variables_;
  std::unordered_map<PrimId, ValueId> prim_procedures_;
  std::unordered_map<const ast::Node*, ValueId> copies_;
  std::vector<Pending> pending_;  // top-level procedures, built only once something names them

  Emitter code_;
  std::string home_;
  bool in_library_ = false;
  std::optional<Datum> library_procedure_;
};

// Every call is built with a block to return to. Where that block only returns, it is a tail call.
void mark_tail_calls(Program& program) {
  for_each_block(program, [&](FunctionId, Block& block) { make_tail_call(program, block.exit); });
  program.refresh();
}

}  // namespace

void build_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program) {
  Builder(source, sources, program).build();
  mark_tail_calls(program);
}

void build_outlined_ssa(const LinkedProgram& source, const SourceMap& sources, Program& program,
                        Outline& outline) {
  Builder(source, sources, program).build_outlined(outline);
}

}  // namespace jird::ir
