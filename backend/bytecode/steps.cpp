// The bytecode for instructions: checks, allocation and primitives.
#include "backend/bytecode/steps.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "backend/bytecode/bodies.h"
#include "backend/bytecode/type_test.h"
#include "backend/inline_objects.h"
#include "frontend/module.h"

namespace jird::bytecode {
namespace {

using ir::Op;
using ir::ValueId;

class StepWriter {
 public:
  StepWriter(Writer& out, const vm::Block& block, std::optional<Targets> targets)
      : out_(out), program_(out.program), block_(block), targets_(targets) {}

  void write() {
    std::vector<ValueId> values;
    for (const vm::Step& step : block_.steps) {
      if (!step.slot) values.push_back(step.value);
    }
    if (callee_check(program_, block_)) values.pop_back();
    bool is_in_run = false;
    for (rest_ = values; !rest_.empty();) {
      const bool makes_procedure = program_[rest_.front()].makes_procedure();
      if (makes_procedure && !is_in_run) take_addresses();
      is_in_run = makes_procedure;
      if (program_[rest_.front()].op != Op::Prim ||
          vm::inline_words(program_, program_[rest_.front()]) != 0)
        out_.probe(program_[rest_.front()].origin);
      write_step(take());
    }
    if (!targets_) return;
    out_.emit(branch, out_.operand(block_.ending.condition), targets_->if_true, targets_->if_false);
  }

 private:
  ValueId take() {
    const ValueId value = rest_.front();
    rest_ = rest_.subspan(1);
    return value;
  }

  // The next step's instruction, if it is an `op` whose first argument is `subject`.
  [[nodiscard]] const ir::Inst* next_on(Op op, ValueId subject) const {
    if (rest_.empty()) return nullptr;
    const ir::Inst& inst = program_[rest_.front()];
    return inst.op == op && !inst.args.empty() && inst.args[0] == subject ? &inst : nullptr;
  }

  // For the closures of a run that are captured before they are made.
  void take_addresses() {
    std::unordered_set<ValueId> captured;
    size_t words = 0;
    for (const ValueId value : rest_) {
      const ir::Inst& inst = program_[value];
      if (!inst.makes_procedure()) return;
      captured.insert(inst.args.begin(), inst.args.end());
      if (captured.contains(value)) {
        out_.emit(take_address, words * sizeof(Value) + JIRD_TAG_PROCEDURE, out_.home(value));
      }
      words += vm::inline_words(program_, inst) + (inst.op == Op::Lambda ? kHiddenCaptures : 0);
    }
  }

  template <typename... Operands>
  void yield(ValueId value, Handlers handlers, const Operands&... operands) {
    if (rest_.empty() && block_.ending.condition_is_private && handlers.to_branch != nullptr) {
      out_.emit(handlers.to_branch, operands..., targets_->if_true, targets_->if_false);
      targets_.reset();
    } else {
      out_.emit(handlers.to_cell, operands..., out_.home(value));
    }
  }

  void write_object(ValueId value) {
    const std::vector<Cell> words = out_.object_words(program_[value]);
    if (words.size() < kConstruct.size()) {
      out_.emit(kConstruct[words.size()]);
    } else {
      out_.emit(construct_many, words.size());
    }
    out_.emit(words, vm::shape_of_object(program_[value]).tag, out_.home(value));
  }

  void write_check(const ir::Inst& inst) {
    if (const ir::Inst* user = next_on(Op::Prim, inst.args[0]);
        user != nullptr && inst.op == Op::CheckType &&
        handlers_of(user->prim).checking != nullptr &&
        inst.tested == prim_info(user->prim).params[0]) {
      write_prim(take(), out_.type_site(inst));
      return;
    }
    Cell value = out_.operand(inst.args[0]);
    if (inst.op == Op::CheckType) {
      const auto [shape, first, second] = type_test(inst.tested, inst.arg_types[0]);
      out_.emit(kCheck[static_cast<size_t>(shape)], value, first, second, out_.type_site(inst));
    } else if (inst.op == Op::CheckDefined) {
      out_.emit(check_defined, value, out_.site(inst.origin, JIRD_FAULT_UNDEFINED));
    } else {
      const bool is_index = inst.op == Op::CheckIndex;
      out_.emit(is_index ? check_index : check_record, value, out_.operand(inst.args[1]),
                out_.site(inst.origin, is_index ? JIRD_FAULT_INDEX : JIRD_FAULT_RECORD));
    }
  }

  void write_prim(ValueId value, const jird_site* check = nullptr) {
    const ir::Inst& inst = program_[value];
    const Prim& prim = prim_info(inst.prim);
    out_.probe_primitive(inst);
    std::vector<Word> operands;
    Handlers handlers = handlers_of(inst.prim);
    if (check != nullptr) {
      handlers = {handlers.checking};
      operands.push_back(reinterpret_cast<Word>(check));
    } else if (handlers.to_cell == nullptr) {
      const Body body = body_of(inst.prim);
      handlers.to_cell = body.handler;
      operands.push_back(body.address);
    }
    for (size_t i = 0; i < inst.args.size(); ++i) {
      Cell cell = out_.operand(inst.args[i], prim.params[i] == types::Double);
      operands.push_back(reinterpret_cast<Word>(cell));
    }
    if (prim.has(prim_flags::Fails)) {
      operands.push_back(reinterpret_cast<Word>(
          out_.site(inst.origin, JIRD_FAULT_PRIMITIVE, vm::expectation_of(inst))));
    }
    yield(value, handlers, operands);
  }

  void write_captured(ValueId first) {
    const ValueId closure = program_[first].args[0];
    std::vector<ValueId> values{first};
    while (values.size() < kBatch && next_on(Op::Captured, closure) != nullptr)
      values.push_back(take());
    out_.emit(kRead[values.size()], out_.operand(closure));
    for (const ValueId value : values) {
      const size_t word = 2 + kHiddenCaptures + program_[value].index;
      out_.emit(word * sizeof(Value) - JIRD_TAG_PROCEDURE, out_.home(value));
    }
  }

  void write_global(ValueId value) {
    const ir::Inst& inst = program_[value];
    const auto [object, offset] = out_.global(inst.global);
    if (inst.op == Op::GlobalSet) {
      out_.emit(write_field, object, offset, out_.operand(inst.args[0]));
    } else if (next_on(Op::CheckDefined, value) != nullptr) {
      const ast::Variable* shared = program_.globals[inst.global].shared;
      const bool may_be_absent = shared != nullptr && shared->module->is_interactive;
      const jird_site* site = out_.site(program_[take()].origin, JIRD_FAULT_UNDEFINED,
                                        may_be_absent ? "not defined" : "");
      out_.emit(read_defined, object, offset, site, out_.home(value));
    } else {
      out_.emit(kRead[1], object, offset, out_.home(value));
    }
  }

  void write_step(ValueId value) {
    const ir::Inst& inst = program_[value];
    if (vm::inline_words(program_, inst) != 0) {
      write_object(value);
    } else if (inst.is_check()) {
      write_check(inst);
    } else if (inst.op == Op::Prim) {
      write_prim(value);
    } else if (inst.op == Op::Test) {
      const auto [shape, first, second] = type_test(inst.tested, inst.arg_types[0]);
      yield(value, kTest[static_cast<size_t>(shape)], out_.operand(inst.args[0]), first, second);
    } else if (inst.op == Op::Captured) {
      write_captured(value);
    } else {
      write_global(value);
    }
  }

  Writer& out_;
  const ir::Program& program_;
  const vm::Block& block_;
  std::optional<Targets> targets_;  // until the branch is written
  std::span<const ValueId> rest_;   // the steps that are still to be written
};

}  // namespace

ValueId callee_check(const ir::Program& program, const vm::Block& block) {
  if (block.ending.kind != vm::Ending::Kind::Call) return {};
  const auto last = std::find_if(block.steps.rbegin(), block.steps.rend(),
                                 [](const vm::Step& step) { return !step.slot; });
  if (last == block.steps.rend()) return {};
  const ir::Inst& inst = program[last->value];
  const auto callee = std::ranges::find(
      block.ending.moves, vm::Location{vm::Location::Kind::Register, JIRD_SELF_REGISTER},
      &vm::Placement::location);
  const bool is_it =
      inst.op == Op::CheckType && inst.tested == types::Procedure && inst.args[0] == callee->value;
  return is_it ? last->value : ValueId();
}

void write_steps(Writer& out, const vm::Block& block, std::optional<Targets> targets) {
  StepWriter(out, block, targets).write();
}

}  // namespace jird::bytecode
