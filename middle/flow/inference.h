// The flow analysis of a whole program, as far as it finds types. They flow through parameters,
// results, variables, record fields and the heap, and from an unknown call to all that it may call.
#pragma once

#include <map>
#include <span>
#include <vector>

#include "middle/flow/analysis.h"
#include "middle/flow/constant_classes.h"
#include "middle/flow/heap.h"
#include "middle/hierarchy.h"

namespace jird::ir {

class ProgramInference : protected FlowAnalysis {
 protected:
  explicit ProgramInference(Program& program) : FlowAnalysis(program, false) {}

  void infer();

  // Returns whether the check may pass, as far as the kind of its operand goes.
  bool apply_check(ValueId id);
  Type type_of_inst(ValueId id, std::span<const Type> args);
  Type result_of_call(const Exit& exit);
  // The Lambdas and CaseLambdas that make the procedures of a type. Strangers aside.
  [[nodiscard]] std::vector<ValueId> callees_in(const Type& type) const;

 private:
  size_t priority(FunctionId /*function*/) override { return next_turn_++; }
  Type defined_type(ValueId value) override;
  Type floating_type(const Program& /*program*/, ValueId value) override {
    return heap_.of_floating(value);
  }
  Type instances_of(ValueId record_type) override { return classes_.instances_of(record_type); }
  void lose_sight_of(const Type& type) override { heap_.escape(type); }
  void visit_return(ValueId value) override;

  Slot& field(uint32_t number);
  void write_field(ValueId record_type, size_t position, const Type& value);
  void write_any_field(const Type& record, const Type& value);
  Type read_field(ValueId record_type, size_t position);
  std::optional<Type> apply_record_prim(const Inst& inst, std::span<const Type> args);

  void reveal_all();
  void hand_to_runtime(PrimId prim, std::span<const Type> args);

  void pass_argument(FunctionId callee, size_t position, const Type& type);
  Type enter(FunctionId callee);
  Type call_unknown(const Type& callee, std::span<const Type> args);
  Type call_with_any_count(const Type& callee, const Type& each);
  Type call_control(PrimId prim, std::span<const Type> args);

  Heap heap_{*this};
  const ConstantClasses classes_{program_};
  const Families families_{program_};
  std::map<uint32_t, Slot> fields_;  // by the numbers of `families_`
  Slot all_fields_;
  Slot opaque_fields_;
  bool is_revealed_ = false;  // the runtime may hand out what records and errors hold
  size_t next_turn_ = 0;
};

}  // namespace jird::ir
