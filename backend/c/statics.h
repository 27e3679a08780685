// The names that code refers to, and the data behind them: constants, closed procedures and
// globals. A name depends only on the definition that it comes from, so an edit changes the C of
// few procedures.
#pragma once

#include <deque>
#include <map>
#include <set>
#include <string>
#include <unordered_map>
#include <utility>

#include "backend/c/assembly.h"
#include "backend/c/pieces.h"
#include "backend/inline_objects.h"
#include "backend/vm_code.h"
#include "frontend/module.h"
#include "runtime/abi/vm.h"

namespace jird::c {

// The declarations that a unit needs, in a stable order.
using Declarations = std::set<std::string>;

// What makes an open program a `jird_unit`.
struct UnitOptions {
  std::string tag;  // in every C name, since two units may be linked together
  std::vector<const Module*> modules;
  std::vector<const Module*> imports;  // in other units
  bool has_blank_stamps = false;       // see `Stamps`
};

class Statics {
 public:
  // `unit` is null for a closed program.
  Statics(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
          const UnitOptions* unit);

  [[nodiscard]] const Pieces& pieces() const { return pieces_; }
  [[nodiscard]] const std::string& name_of(ir::FunctionId function) const {
    return pieces_[pieces_.of(function)].name;
  }

  // Each of these gives a C expression, and adds what it mentions to `declarations`.
  std::string code(vm::SegmentId segment, Declarations& declarations) const;
  std::string frame(vm::SegmentId segment, Declarations& declarations) const;
  std::string floating(ir::ValueId value, PieceId user, Declarations& declarations);
  std::string global(ir::GlobalId global, Declarations& declarations);

  // What follows the header of a Lambda's or a CaseLambda's closure; `operand` renders arguments.
  template <typename Operand>
  std::vector<std::string> closure_words(const ir::Inst& inst, Declarations& declarations,
                                         Operand operand) {
    const bool is_lambda = inst.op == ir::Op::Lambda;
    std::vector<std::string> words{
        "(jird_value)" + (is_lambda ? code(code_.procedures[inst.function].first, declarations)
                                    : chooser(inst, declarations))};
    for (const ir::ValueId value : vm::closure_contents(program_, inst))
      words.push_back(value ? operand(value) : "JIRD_FALSE");
    return words;
  }
  // The code of a `case-lambda`, which has yet to be written.
  struct Chooser {
    std::string name;
    ir::FunctionId home;                  // its last clause
    std::vector<ir::FunctionId> clauses;  // as in `jird_choose_clause`
  };
  [[nodiscard]] const std::vector<Chooser>& choosers() const { return choosers_; }

  // The same as a constant expression.
  std::string constant(ir::ValueId value, PieceId user, Declarations& declarations);
  // Gives a global a floating value from the start. Call it before `global`.
  void preset(ir::GlobalId global, ir::ValueId value);
  // Whether a global is a variable of another unit, and so only a pointer in this one.
  [[nodiscard]] bool is_imported(ir::GlobalId global) const;

  // These come last: the address and length of an array of the symbols, as two initializers, and
  // the C that defines all that was asked for.
  std::string symbol_table();
  std::string definitions(Declarations declarations);

 private:
  struct Address {
    std::string_view array;  // one of `array_names_`
    size_t word;
  };

  std::string chooser(const ir::Inst& inst, Declarations& declarations);
  // The array that a pointer leads into, and its distance from the start.
  std::pair<std::string_view, size_t> locate(Value pointer);
  std::string word(Value value, Declarations& declarations);
  std::string assembly_word(Value value);
  std::string name_constant(ir::ValueId value, PieceId user);
  std::string name_global(ir::GlobalId global);
  void define_symbol(Value symbol);
  void define_constant(Value root, const std::string& name);
  void define_closure(ir::ValueId value, const std::string& name);
  void define_array(std::string_view prefix, const std::string& name,
                    const std::vector<std::string>& words);

  const ir::Program& program_;
  const vm::Code& code_;
  const UnitOptions* unit_;
  std::string tag_;
  Pieces pieces_;
  ir::Table<ir::ValueId, uint32_t> uses_;
  ir::Table<PieceId, uint32_t> constant_counts_;
  ir::Table<ir::GlobalId, std::string> global_names_;
  UniqueNames unique_;
  std::deque<std::string> array_names_;
  std::unordered_map<Value, Address> addresses_;
  std::unordered_map<ir::ValueId, std::string> closures_;
  std::vector<Chooser> choosers_;
  std::map<std::vector<uint32_t>, std::string> chooser_names_;  // by the clauses
  std::vector<std::string> symbols_;
  std::set<std::string> symbol_slots_;
  Declarations declarations_;
  std::string definitions_;
  AssemblySection roots_{"jird_roots"};  // as JIRD_MUTABLE has it
  AssemblySection data_{".data"};
};

}  // namespace jird::c
