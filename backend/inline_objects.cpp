#include "backend/inline_objects.h"

#include <algorithm>
#include <span>

namespace jird::vm {

using ir::Inst;
using ir::Op;
using ir::Program;
using ir::ValueId;

std::vector<ValueId> closure_contents(const Program& program, const Inst& inst) {
  if (inst.op == Op::Lambda) return inst.args;
  size_t last_count = 0;
  for (const ValueId clause : std::span(inst.args).subspan(1)) {
    last_count = std::max(last_count, required_count(program, program[clause].function) + 1);
  }
  std::vector<ValueId> contents{inst.args[0]};
  for (size_t count = 0; count <= last_count; ++count)
    contents.push_back(clause_for(program, inst, count));
  return contents;
}

Shape shape_of_object(const Inst& inst) {
  if (inst.makes_procedure()) return {JIRD_TAG_PROCEDURE, JIRD_PROCEDURE};
  switch (inst.prim) {
    case PrimId::cons:
      return {JIRD_TAG_PAIR, std::nullopt};
    case PrimId::vector:
      return {JIRD_TAG_VECTOR, JIRD_VECTOR};
    case PrimId::record:
      return {JIRD_TAG_RECORD, JIRD_RECORD};
    case PrimId::values:
      return {JIRD_TAG_OBJECT, JIRD_VALUES};
    default:
      return {JIRD_TAG_OBJECT, JIRD_CELL};
  }
}

size_t inline_words(const Program& program, const Inst& inst) {
  if (inst.makes_procedure()) return 2 + closure_contents(program, inst).size();
  if (inst.op != Op::Prim || !prim_info(inst.prim).has(prim_flags::Constructs)) return 0;
  return inst.args.size() + (inst.prim == PrimId::cons ? 0 : 1);
}

}  // namespace jird::vm
