// Tail recursion modulo cons. Where a function returns `(cons x (itself ...))`, it makes the pair
// first, and a copy of it fills in the cdr and goes on as a loop. The function itself stays for the
// first element, so that an empty list costs nothing more.
#include <algorithm>
#include <unordered_map>
#include <utility>

#include "middle/analysis.h"
#include "middle/emitter.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"
#include "middle/passes/splice.h"
#include "runtime/ranges.h"

namespace jird::ir {
namespace {

// Of a function that gets a copy.
constexpr size_t kMaxBuilderSize = 200;
constexpr size_t kMaxSizeInLargeProgram = 24;

// Whether a block ends in a call of the function, and all that follows is to put elements in front
// of the result and return that.
bool conses_on_call(const Program& program, BlockId block, FunctionId function) {
  const Exit& call = program[block].exit;
  if (!call.target || known_callee(program, call) != function) return false;
  const Block& landing = program[call.target];
  ValueId list = landing.params[0];
  for (const ValueId id : landing.insts) {
    const Inst& inst = program[id];
    if (!inst.is_prim(PrimId::cons) || inst.args[1] != list || inst.args[0] == landing.params[0] ||
        std::ranges::count(landing.insts, inst.args[0]) != 0)
      return false;
    list = id;
  }
  return !landing.insts.empty() && landing.exit.kind == ExitKind::Return &&
         landing.exit.args[0] == list;
}

bool walks_a_list(const Program& program, FunctionId function) {
  return std::ranges::any_of(program[function].blocks, [&](BlockId block) {
    return std::ranges::any_of(program[block].insts,
                               [&](ValueId id) { return program[id].is_prim(PrimId::cdr); });
  });
}

class ListLoop {
 public:
  ListLoop(Program& program, FunctionId function)
      : program_(program),
        function_(function),
        loop_(Copier(program, program[function].home).copy_function(function)),
        head_(program.add_param(program[loop_].entry)),
        last_(program.add_param(program[loop_].entry)),
        placeholder_(walks_a_list(program, function) ? null_ : head_) {}

  // Returns the Lambda of the copy.
  ValueId build() {
    program_[loop_].has_rest = false;
    for (const BlockId block : program_[function_].blocks) {
      if (!conses_on_call(program_, block, function_)) continue;
      const auto [first, last] = cons_early(block, null_);
      go_on(block, first, last);
    }

    const BlockId done = program_.add_block();
    link(done, program_.add_param(done));
    program_[done].exit = {.kind = ExitKind::Return, .args = {head_}};
    for (const BlockId block : program_[loop_].blocks) convert(block, done);
    return program_[loop_].value;
  }

 private:
  // Moves the pairs before the call, and returns the first and the last of them.
  std::pair<ValueId, ValueId> cons_early(BlockId block, ValueId placeholder) {
    const std::vector<ValueId> pairs =
        std::exchange(program_[program_[block].exit.target], {}).insts;
    Inst& innermost = program_[pairs.front()];
    innermost.builds_list = true;
    innermost.args[1] = placeholder;
    program_[block].insts.insert(program_[block].insts.end(), pairs.begin(), pairs.end());
    return {pairs.back(), pairs.front()};
  }

  void link(BlockId block, ValueId rest) {
    const ValueId store = Emitter(program_, block).prim(PrimId::set_cdr, {last_, rest});
    program_[store].builds_list = true;
  }

  void go_on(BlockId block, ValueId head, ValueId last) {
    Exit& call = program_[block].exit;
    call.args[0] = program_[loop_].value;
    call.args.insert(call.args.end(), {head, last});
    call.target = {};
  }

  void convert(BlockId block, BlockId done) {
    Exit& exit = program_[block].exit;
    if (conses_on_call(program_, block, function_)) {
      const auto [first, last] = cons_early(block, placeholder_);
      link(block, first);
      go_on(block, head_, last);
    } else if (exit.is_tail_call() && known_callee(program_, exit) == function_) {
      go_on(block, head_, last_);
    } else if (exit.kind == ExitKind::Return && exit.args[0] == null_) {
      exit.args[0] = head_;
      if (placeholder_ != null_) link(block, null_);
    } else {
      return_to(program_, block, done);
    }
  }

  Program& program_;
  const ValueId null_ = program_.constant(JIRD_NULL);
  const FunctionId function_;
  const FunctionId loop_;
  const ValueId head_;  // of the list so far
  const ValueId last_;
  // The last cdr, until it is filled in. Nothing else keeps the head of a list that is never
  // returned, and a recursion that does not end must run out of memory. A walk ends with its input.
  const ValueId placeholder_;
};

}  // namespace

void loop_for_conses(Program& program) {
  // A continuation that came back into the loop would change a list that it had returned.
  const Table<FunctionId, bool> capturing = find_capturing(program);
  const Table<ValueId, FunctionId> owners = find_owners(program);
  const size_t max_size = is_large(program) ? kMaxSizeInLargeProgram : kMaxBuilderSize;
  std::vector<FunctionId> chosen;
  // An outer function would be copied without the loop of an inner one, so it is left alone.
  Table<FunctionId, bool> holds_chosen(program.functions.size());
  for (const FunctionId function : reversed(program.live)) {
    const auto conses = [&](BlockId block) { return conses_on_call(program, block, function); };
    const bool is_chosen = !capturing[function] && !holds_chosen[function] &&
                           std::ranges::any_of(program[function].blocks, conses) &&
                           size_of_copy(program, function) <= max_size;
    if (is_chosen) chosen.push_back(function);
    const FunctionId outer = owners[program[function].value];
    if (outer && (is_chosen || holds_chosen[function])) holds_chosen[outer] = true;
  }
  if (chosen.empty()) return;

  std::unordered_map<ValueId, ValueId> loops;
  for (const FunctionId function : chosen) {
    const ValueId loop = ListLoop(program, function).build();
    loops[program[function].value] = loop;
  }
  place_beside(program, loops);
  contify(program);
  simplify(program);
}

}  // namespace jird::ir
