#include "middle/flow/contents.h"

#include <span>
#include <vector>

#include "frontend/types/type_table.h"
#include "runtime/ranges.h"

namespace jird::ir {
namespace {

// The parts of a literal that its type tells of. A literal may be circular.
constexpr size_t kMaxLiteralParts = 48;

bool exposes(const Inst& inst, size_t position, bool is_exposed) {
  if (inst.op != Op::Prim) return inst.op == Op::GlobalSet;
  // A list goes on in its tail.
  if (inst.prim == PrimId::cdr || (inst.prim == PrimId::cons && position == 1)) return is_exposed;
  static const PrimId kUnbox = find_prim("unbox").value();
  if (inst.prim == PrimId::car || inst.prim == PrimId::vector_ref || inst.prim == kUnbox)
    return false;
  const Prim& prim = prim_info(inst.prim);
  constexpr TypeBits kHoldsNothing = types::Number | types::Boolean | types::Char | types::String;
  return prim.has(prim_flags::Writes) || (prim.result & types::Any & ~kHoldsNothing) != 0;
}

TypeId type_within(TypeTable& table, Value value, bool lasts, size_t& budget) {
  const TypeBits atom = atom_of(value);
  const auto element = [&](Value item) {
    return lasts ? TypeId::of(atom_of(item)) : type_within(table, item, false, budget);
  };
  if (atom == types::Pair && budget > 0) {
    --budget;
    const TypeId first = element(JIRD_CAR(value));
    return table.pair(first, type_within(table, JIRD_CDR(value), lasts, budget));
  }
  if (atom != types::Vector || jird_vector_size(value) > budget) return TypeId::of(atom);
  budget -= jird_vector_size(value);
  std::vector<TypeId> elements;
  for (const Value item : std::span(jird_vector_items(value), jird_vector_size(value)))
    elements.push_back(element(item));
  return table.vector(elements);
}

}  // namespace

Table<ValueId, bool> find_exposed(const Program& program, const Outline& outline) {
  Table<ValueId, bool> exposed(program.insts.size());
  // In this order, every use of a value comes before its definition.
  for (const FunctionId function : reversed(program.live)) {
    for (const BlockId block : reversed(program[function].blocks)) {
      const Exit& exit = program[block].exit;
      for (const ValueId arg : exit.args)
        exposed[arg] = exposed[arg] || exit.kind != ExitKind::Branch;
      for (const ValueId id : reversed(program[block].insts)) {
        const Inst& inst = program[id];
        for (size_t i = 0; i < inst.args.size() && !outline.asked.contains(id); ++i) {
          if (exposes(inst, i, exposed[id])) exposed[inst.args[i]] = true;
        }
      }
    }
  }
  return exposed;
}

TypeId type_of_literal(TypeTable& table, Value literal, bool lasts) {
  size_t budget = kMaxLiteralParts;
  return type_within(table, literal, lasts, budget);
}

}  // namespace jird::ir
