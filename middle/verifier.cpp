#include "middle/verifier.h"

#include <utility>

#include "middle/emitter.h"
#include "middle/graph.h"

namespace jird::ir {
namespace {

struct Problem {
  std::string text;
};

class Verifier {
 public:
  explicit Verifier(const Program& program)
      : program_(program),
        in_scope_(program.insts.size()),
        defined_(program.insts.size()),
        placed_(program.functions.size()) {}

  void run() {
    for_each_block(program_, [&](FunctionId, const Block& block) {
      for (const ValueId inst : block.insts) {
        if (program_[inst].op == Op::Lambda) placed_[program_[inst].function] = true;
      }
    });
    for (const FunctionId function : program_.live) {
      if (program_.closures_converted || !placed_[function]) visit_function(function);
    }
  }

 private:
  void require(bool holds, std::string_view otherwise) const {
    if (!holds) throw Problem{"in `" + program_[function_].name + "`, " + std::string(otherwise)};
  }

  void use(const std::vector<ValueId>& values) const {
    for (const ValueId value : values) {
      require(value && (program_[value].floats || in_scope_[value]),
              "a value is used where it is not defined");
    }
  }

  void define(ValueId value) {
    require(!defined_[value] && !program_[value].floats, "a value is defined twice");
    defined_[value] = in_scope_[value] = true;
  }

  [[nodiscard]] bool has_right_count(const Inst& inst) const {
    const size_t count = inst.args.size();
    switch (inst.op) {
      case Op::Prim:
        return takes_count(prim_info(inst.prim), count);
      case Op::Lambda:
        return program_.closures_converted || count == 0;
      case Op::CaseLambda:
        return count >= 1;
      case Op::GlobalRef:
        return count == 0;
      case Op::CheckRecord:
      case Op::CheckIndex:
        return count == 2;
      case Op::Param:
      case Op::Constant:
        return false;
      default:
        return count == 1;
    }
  }

  void visit_insts(const std::vector<ValueId>& insts) {
    for (size_t first = 0, end = 0; first < insts.size(); first = end) {
      while (end < insts.size() && program_[insts[end]].makes_procedure()) define(insts[end++]);
      const bool is_run = end != first;
      for (size_t i = first; i < (is_run ? end : first + 1); ++i) {
        const Inst& inst = program_[insts[i]];
        require(has_right_count(inst), "an instruction has the wrong number of arguments");
        use(inst.args);
        if (inst.op == Op::Lambda && !program_.closures_converted) visit_function(inst.function);
      }
      if (!is_run) define(insts[end++]);
    }
  }

  void visit_call(const Exit& exit) const {
    require(!exit.target || program_[exit.target].params.size() == 1,
            "a call returns to a block without one parameter");
    if (exit.kind == ExitKind::CallControl) {
      require(exit.args.size() == prim_info(exit.control).params.size(),
              "a primitive gets the wrong number of arguments");
      return;
    }
    const bool is_direct = exit.kind == ExitKind::CallDirect;
    require(is_direct || !exit.args.empty(), "a call has no callee");
    if (exit.kind == ExitKind::Call) return;
    require(is_direct == program_.closures_converted,
            "a call does not fit this side of closure conversion");
    const FunctionId callee = known_callee(program_, exit);
    require(static_cast<bool>(callee), "a known call has an unknown callee");
    require(exit.args.size() - (is_direct ? 0 : 1) == program_.params(callee).size(),
            "a known call does not match its callee's parameters");
  }

  void visit_exit(const FlowGraph& graph, uint32_t at) const {
    const Exit& exit = program_[graph.blocks[at]].exit;
    use(exit.args);
    for (const uint32_t next : graph.successors[at]) {
      require(next != 0, "the entry has a predecessor");
      require(exit.kind == ExitKind::Jump || graph.predecessors[next].size() == 1,
              "a shared block is reached other than by a jump");
      require(exit.kind != ExitKind::Branch || program_[graph.blocks[next]].params.empty(),
              "a branch goes to a block with parameters");
    }
    if (exit.kind == ExitKind::Jump) {
      require(exit.args.size() == program_[exit.target].params.size(),
              "a jump does not match its target's parameters");
    } else if (exit.is_call()) {
      visit_call(exit);
    } else if (exit.kind != ExitKind::Unreachable) {
      require(exit.args.size() == 1, "a branch or a return does not have one argument");
    }
  }

  void visit_block(const FlowGraph& graph, uint32_t at) {
    const Block& block = program_[graph.blocks[at]];
    for (const ValueId param : block.params) define(param);
    visit_insts(block.insts);
    visit_exit(graph, at);
    for (const uint32_t next : graph.dominated[at]) visit_block(graph, next);
    for (const ValueId param : block.params) in_scope_[param] = false;
    for (const ValueId inst : block.insts) in_scope_[inst] = false;
  }

  void visit_function(FunctionId function) {
    const FunctionId outer = std::exchange(function_, function);
    visit_block(FlowGraph(program_, function), 0);
    function_ = outer;
  }

  const Program& program_;
  Table<ValueId, bool> in_scope_;
  Table<ValueId, bool> defined_;
  Table<FunctionId, bool> placed_;
  FunctionId function_;
};

}  // namespace

std::optional<std::string> verify(const Program& program) {
  try {
    Verifier(program).run();
  } catch (const Problem& problem) {
    return problem.text;
  }
  return std::nullopt;
}

}  // namespace jird::ir
