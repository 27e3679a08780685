// Removes whatever no effect and no result depends on: instructions, functions, stores to globals
// that nothing reads, and parameters of blocks and of functions whose calls are all known.
#include <algorithm>
#include <utility>

#include "middle/analysis.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

class Marker {
 public:
  explicit Marker(Program& program)
      : program_(program),
        escaping_(find_escaping(program)),
        needed_(program.insts.size()),
        last_waiting_(program.insts.size()),
        global_needed_(program.globals.size()),
        stores_(program.globals.size()) {}

  void mark() {
    for (GlobalId id{0}; id.index < program_.globals.size(); ++id.index) {
      global_needed_[id] = program_.globals[id].shared != nullptr;
    }
    need(program_[program_.main].value);
    while (!pending_.empty()) {
      const ValueId id = pending_.back();
      pending_.pop_back();
      const Inst& inst = program_[id];
      for (const ValueId arg : inst.args) need(arg);
      for (uint32_t i = last_waiting_[id]; i != 0; i = waiting_[i].earlier) need(waiting_[i].given);
      if (inst.op == Op::Lambda) enter(inst.function);
      if (inst.op == Op::GlobalRef) {
        global_needed_[inst.global] = true;
        for (const ValueId store : std::exchange(stores_[inst.global], {})) need(store);
      }
    }
  }

  void sweep() {
    std::erase_if(program_.live, [&](FunctionId id) { return !needed_[program_[id].value]; });
    for_each_block(program_, [&](FunctionId, Block& block) {
      std::erase_if(block.insts, [&](ValueId inst) { return !needed_[inst]; });
      Block* receiver = receiver_of(block.exit);
      if (receiver == nullptr) return;
      std::vector<ValueId>& args = block.exit.args;
      size_t kept = args.size() - receiver->params.size();
      size_t next = kept;
      for (const ValueId param : receiver->params) {
        if (needed_[param]) args[kept++] = args[next];
        ++next;
      }
      args.resize(kept);
      receivers_.push_back(receiver);
    });
    for (Block* receiver : receivers_) {
      std::erase_if(receiver->params, [&](ValueId param) { return !needed_[param]; });
    }
    for (const FunctionId function : program_.live) {
      if (!escaping_[function]) program_[function].has_rest = false;
    }
  }

 private:
  struct Waiting {
    ValueId given;
    uint32_t earlier;
  };

  // The block whose parameters get the last arguments of an exit, if it may lose some.
  Block* receiver_of(const Exit& exit) {
    if (exit.kind == ExitKind::Jump) return &program_[exit.target];
    if (exit.kind != ExitKind::CallKnown) return nullptr;
    const FunctionId callee = program_[exit.args[0]].function;
    return escaping_[callee] ? nullptr : &program_[program_[callee].entry];
  }

  void need(ValueId value) {
    if (needed_[value]) return;
    needed_[value] = true;
    pending_.push_back(value);
  }

  // Such a function may be meant to fill the memory, and would otherwise spin for ever.
  [[nodiscard]] bool is_endless(FunctionId function) const {
    return std::ranges::none_of(program_[function].blocks, [&](BlockId id) {
      const Exit& exit = program_[id].exit;
      return !exit.target && known_callee(program_, exit) != function;
    });
  }

  // As in `(set! items (cons x items))`, which in a loop may be meant to fill the memory too.
  [[nodiscard]] bool pushes(const Inst& store) const {
    const Inst& stored = program_[store.args[0]];
    if (!stored.is_prim(PrimId::cons)) return false;
    const Inst& rest = program_[stored.args[1]];
    return rest.op == Op::GlobalRef && rest.global == store.global;
  }

  void enter(FunctionId function) {
    const bool keeps_arguments = is_endless(function);
    for (const BlockId id : program_[function].blocks) {
      const Block& block = program_[id];
      for (const ValueId inst : block.insts) {
        if (program_[inst].op == Op::GlobalSet && !global_needed_[program_[inst].global] &&
            !pushes(program_[inst])) {
          stores_[program_[inst].global].push_back(inst);
        } else if (has_effect(program_[inst])) {
          need(inst);
        }
      }
      const std::vector<ValueId>& args = block.exit.args;
      const Block* receiver = receiver_of(block.exit);
      if (keeps_arguments && receiver != nullptr) {
        for (const ValueId param : receiver->params) need(param);
      }
      const size_t first = args.size() - (receiver != nullptr ? receiver->params.size() : 0);
      for (size_t i = 0; i < args.size(); ++i) {
        if (i < first || needed_[receiver->params[i - first]]) {
          need(args[i]);
        } else {
          uint32_t& last = last_waiting_[receiver->params[i - first]];
          waiting_.push_back({args[i], std::exchange(last, waiting_.size())});
        }
      }
    }
  }

  Program& program_;
  const Table<FunctionId, bool> escaping_;
  Table<ValueId, bool> needed_;
  // What each parameter is given, until it is needed, as a list that ends at 0.
  Table<ValueId, uint32_t> last_waiting_;
  std::vector<Waiting> waiting_{1};
  Table<GlobalId, bool> global_needed_;
  Table<GlobalId, std::vector<ValueId>> stores_;
  std::vector<ValueId> pending_;
  std::vector<Block*> receivers_;
};

}  // namespace

void remove_dead_code(Program& program) {
  Marker marker(program);
  marker.mark();
  marker.sweep();
}

}  // namespace jird::ir
