#include "backend/bytecode/writer.h"

#include <utility>

#include "backend/inline_objects.h"
#include "middle/analysis.h"
#include "runtime/bytecode/handlers.h"
#include "runtime/control/profiler.h"

namespace jird::bytecode {

using ir::FunctionId;
using ir::ValueId;

// Each site has its own copy of the inlined and contified calls that wait for it.
constexpr size_t kMostMergedCallers = 64;

Writer::Writer(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
               const ir::Table<ir::GlobalId, Value*>& shared_slots)
    : Assembler(program.datums.vm()),
      program(program),
      code(code),
      sources(sources),
      uses(count_uses(program)),
      shared_slots_(shared_slots),
      store_(Store::of(program.datums.vm())),
      homes_(program.insts.size()),
      sites_(program, sources, kMostMergedCallers) {
  for (size_t i = 0; i < code.segments.size() + program.functions.size(); ++i) new_label();
}

Cell Writer::home(ValueId value) {
  Cell& cell = homes_[value];
  if (cell == nullptr) cell = new_cell();
  return cell;
}

Cell Writer::floating(ValueId value) {
  if (homes_[value] != nullptr) return homes_[value];
  const auto known = program.constant_value(value);
  return homes_[value] = known ? constant(*known)
                               : constant_object(object_words(program[value]), JIRD_TAG_PROCEDURE);
}

Cell Writer::operand(ValueId value, bool unboxed) {
  const bool floats = program[value].floats;
  Cell cell = floats ? floating(value) : home(value);
  if (unboxed == code.unboxed[value]) return cell;
  if (const auto known = program.constant_value(value); known && jird_is_flonum(*known)) {
    return raw(jird_bits_of(jird_flonum_value(*known)));
  }
  Cell converted = new_cell();
  emit(unboxed ? unbox : box, cell, converted);
  return converted;
}

std::vector<Cell> Writer::closure_prefix(FunctionId function) {
  if (!has_entry(function)) return std::vector(1 + kHiddenCaptures, raw(0));
  const bool adapts =
      code.segments[code.procedures[function].first].entry == vm::Segment::Entry::Adapter;
  jird_code* start =
      adapts ? procedure_of_any_arity : kProcedure[required_count(program, function)];
  return {raw(reinterpret_cast<Word>(start)), address_of(entry_of(function)), handle()};
}

std::vector<Cell> Writer::with_header(std::vector<Cell> words, jird_kind kind) {
  words.insert(words.begin(), raw(JIRD_HEADER(kind, words.size())));
  return words;
}

Cell Writer::constant_closure(FunctionId function) {
  return constant_object(with_header(closure_prefix(function), JIRD_PROCEDURE), JIRD_TAG_PROCEDURE);
}

std::vector<Cell> Writer::object_words(const ir::Inst& inst) {
  std::vector<Cell> words;
  if (inst.op == ir::Op::Lambda) words = closure_prefix(inst.function);
  if (inst.op == ir::Op::CaseLambda) words = {raw(reinterpret_cast<Word>(jird_choose_clause))};
  for (const ValueId value :
       inst.makes_procedure() ? vm::closure_contents(program, inst) : inst.args) {
    words.push_back(value ? operand(value) : constant(JIRD_FALSE));
  }
  const auto kind = vm::shape_of_object(inst).kind;
  return kind ? with_header(std::move(words), *kind) : words;
}

// The program's own globals are in the heap, so that they keep nothing alive once it is gone.
Writer::Field Writer::global(ir::GlobalId id) {
  if (program.globals[id].shared != nullptr) {
    return {raw(0), reinterpret_cast<Word>(shared_slots_[id])};
  }
  if (own_globals_ == nullptr) {
    own_globals_ = constant_object(
        with_header(std::vector(program.globals.size(), raw(JIRD_UNDEFINED)), JIRD_VECTOR),
        JIRD_TAG_VECTOR);
  }
  return {own_globals_, (1 + id.index) * sizeof(Value) - JIRD_TAG_VECTOR};
}

const jird_site* Writer::site(const ir::Origin& origin, jird_fault fault,
                              std::string_view expected) {
  const size_t position = sites_.add(0, origin, fault, expected);
  return store_.intern_site(sites_.pack().bytes) + position;
}

const jird_site* Writer::arity_site(FunctionId function) {
  const size_t position = sites_.add_arity_check(0, function);
  return store_.intern_site(sites_.pack().bytes) + position;
}

void Writer::start_block(const vm::Segment& segment) {
  if (program.datums.vm()->profiler != nullptr) marker_.emplace(program, sources, segment);
}

void Writer::emit_probe(const vm::Mark& mark) {
  emit(program.datums.vm()->profiler->probe,
       reinterpret_cast<Word>(site(mark.origin)) + (mark.is_inside ? 1 : 0));
}

void Writer::probe(const ir::Origin& origin) {
  if (const auto mark = marker_ ? marker_->before(origin) : std::nullopt) emit_probe(*mark);
}

void Writer::probe_primitive(const ir::Inst& inst) {
  if (!marker_) return;
  const Prim& prim = prim_info(inst.prim);
  if (prim.has(prim_flags::Inline) || !prim.specials.empty()) return probe(inst.origin);
  emit_probe(marker_->inside(inst));
}

void Writer::probe_ending(const vm::Ending& ending) {
  if (!marker_) return;
  if (ending.origin) emit_probe(marker_->for_call(ending));
  if (ending.kind == vm::Ending::Kind::Return) emit(program.datums.vm()->profiler->probe_to_return);
}

}  // namespace jird::bytecode
