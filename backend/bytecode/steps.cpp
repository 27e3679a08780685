// The bytecode for instructions: checks, allocation and primitives.
#include "backend/bytecode/steps.h"

#include <algorithm>
#include <span>
#include <unordered_set>

#include "backend/bytecode/bodies.h"
#include "backend/bytecode/type_test.h"
#include "backend/partition.h"

namespace jird::bytecode {
namespace {

using ir::Op;
using ir::ValueId;

class StepWriter {
 public:
  StepWriter(Writer& out, const vm::Block& block, std::optional<Targets> targets)
      : out_(out), program_(out.program), block_(block), targets_(targets) {}

  void write() {
    const std::span<const vm::Step> steps = block_.steps;
    for (size_t i = 0; i < steps.size(); ++i) {
      if (steps[i].slot) continue;
      if (makes_procedure(steps[i]) && (i == 0 || !makes_procedure(steps[i - 1]))) {
        take_addresses(steps.subspan(i));
      }
      may_branch_ = i + 1 == steps.size() && block_.ending.condition_is_private;
      write_step(steps[i].value);
    }
    if (!targets_) return;
    out_.emit(branch, out_.operand(block_.ending.condition), targets_->if_true, targets_->if_false);
  }

 private:
  [[nodiscard]] bool makes_procedure(const vm::Step& step) const {
    return !step.slot && program_[step.value].makes_procedure();
  }

  // For the closures of a run that are captured before they are made.
  void take_addresses(std::span<const vm::Step> steps) {
    std::unordered_set<ValueId> captured;
    size_t words = 0;
    for (const vm::Step& step : steps) {
      if (!makes_procedure(step)) return;
      const ir::Inst& inst = program_[step.value];
      captured.insert(inst.args.begin(), inst.args.end());
      if (captured.contains(step.value)) {
        out_.emit(take_address, words * sizeof(Value) + JIRD_TAG_PROCEDURE, out_.home(step.value));
      }
      words += vm::inline_words(program_, inst) + (inst.op == Op::Lambda ? kHiddenCaptures : 0);
    }
  }

  template <typename... Operands>
  void yield(ValueId value, Handlers handlers, const Operands&... operands) {
    if (may_branch_ && handlers.to_branch != nullptr) {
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
    Cell value = out_.operand(inst.args[0]);
    if (inst.op == Op::CheckType) {
      const auto [shape, first, second] = type_test(inst.tested, inst.arg_types[0]);
      out_.emit(kCheck[static_cast<size_t>(shape)], value, first, second,
                out_.site(inst.origin, JIRD_FAULT_TYPE, vm::describe_type(inst.tested)));
    } else if (inst.op == Op::CheckDefined) {
      out_.emit(check_defined, value, out_.site(inst.origin, JIRD_FAULT_UNDEFINED));
    } else {
      const bool is_index = inst.op == Op::CheckIndex;
      out_.emit(is_index ? check_index : check_record, value, out_.operand(inst.args[1]),
                out_.site(inst.origin, is_index ? JIRD_FAULT_INDEX : JIRD_FAULT_RECORD));
    }
  }

  void write_prim(ValueId value) {
    const ir::Inst& inst = program_[value];
    const Prim& prim = prim_info(inst.prim);
    std::vector<Word> operands;
    Handlers handlers = handlers_of(inst.prim);
    if (handlers.to_cell == nullptr) {
      const Body body = body_of(inst.prim);
      handlers.to_cell = body.handler;
      operands.push_back(body.address);
    }
    for (size_t i = 0; i < inst.args.size(); ++i) {
      Cell cell = out_.operand(inst.args[i], prim.params[i] == types::Double);
      operands.push_back(reinterpret_cast<Word>(cell));
    }
    if (prim.has(prim_flags::Fails)) {
      operands.push_back(reinterpret_cast<Word>(out_.site(inst.origin)));
    }
    yield(value, handlers, operands);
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
      const Word offset = (2 + kHiddenCaptures + inst.index) * sizeof(Value) - JIRD_TAG_PROCEDURE;
      out_.emit(read_field, out_.operand(inst.args[0]), offset, out_.home(value));
    } else if (const auto [object, offset] = out_.global(inst.global); inst.op == Op::GlobalRef) {
      out_.emit(read_field, object, offset, out_.home(value));
    } else {
      out_.emit(write_field, object, offset, out_.operand(inst.args[0]));
    }
  }

  Writer& out_;
  const ir::Program& program_;
  const vm::Block& block_;
  std::optional<Targets> targets_;  // until the branch is written
  bool may_branch_ = false;         // the step that is being written is the branch's condition
};

}  // namespace

void write_steps(Writer& out, const vm::Block& block, std::optional<Targets> targets) {
  StepWriter(out, block, targets).write();
}

}  // namespace jird::bytecode
