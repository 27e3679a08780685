// What the parts of the bytecode emitter share: where each value is, and the labels and sites.
#pragma once

#include <optional>
#include <string_view>
#include <vector>

#include "backend/bytecode/assembler.h"
#include "backend/expectation.h"
#include "backend/marks.h"
#include "backend/site_table.h"
#include "backend/vm_code.h"

namespace jird::bytecode {

class Writer : public Assembler {
 public:
  Writer(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
         const ir::Table<ir::GlobalId, Value*>& shared_slots);

  // The cell of a value that is in a block, in the value's own representation.
  Cell home(ir::ValueId value);
  // Has a value that is yet to be defined computed straight into another's cell.
  void share_home(ir::ValueId value, ir::ValueId owner) { homes_[value] = home(owner); }
  // A cell that holds any value in the form asked for. It may emit a conversion, so call it before
  // starting the instruction that uses it.
  Cell operand(ir::ValueId value, bool unboxed = false);

  // The words of the object that an instruction makes. It may emit conversions too.
  std::vector<Cell> object_words(const ir::Inst& inst);
  // Those of a closure, before what it captures.
  std::vector<Cell> closure_prefix(ir::FunctionId function);
  // A closure that captures nothing.
  Cell constant_closure(ir::FunctionId function);

  struct Field {
    Cell object;
    Word offset;
  };
  Field global(ir::GlobalId id);

  const jird_site* site(const ir::Origin& origin, jird_fault fault = JIRD_FAULT_PRIMITIVE,
                        std::string_view expected = {});
  const jird_site* type_site(const ir::Inst& check) {
    return site(check.origin, JIRD_FAULT_TYPE, vm::expectation_of(check));
  }
  const jird_site* arity_site(ir::FunctionId function);

  // These emit nothing unless the machine is being profiled.
  void probe(const ir::Origin& origin);
  void probe_primitive(const ir::Inst& inst);
  void probe_ending(const vm::Ending& ending);
  void start_block(const vm::Segment& segment);

  // For a return point, this is its descriptor.
  [[nodiscard]] Label label_of(vm::SegmentId segment) const { return {segment.index}; }
  // What the function's closures point to.
  [[nodiscard]] Label entry_of(ir::FunctionId function) const {
    return {static_cast<uint32_t>(code.segments.size()) + function.index};
  }
  [[nodiscard]] bool has_entry(ir::FunctionId function) const {
    return program[function].escapes || function == program.main;
  }

  const ir::Program& program;
  const vm::Code& code;
  const SourceMap& sources;
  const ir::Table<ir::ValueId, uint32_t> uses;

 private:
  void emit_probe(const vm::Mark& mark);
  Cell floating(ir::ValueId value);
  std::vector<Cell> with_header(std::vector<Cell> words, jird_kind kind);

  const ir::Table<ir::GlobalId, Value*>& shared_slots_;
  Store& store_;
  ir::Table<ir::ValueId, Cell> homes_;
  Cell own_globals_ = nullptr;
  vm::SiteTable sites_;
  std::optional<vm::Marker> marker_;
};

}  // namespace jird::bytecode
