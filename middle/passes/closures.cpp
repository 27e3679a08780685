// Closure conversion: afterwards no function uses another's values.
//
// A function that needs nothing from outside becomes a static procedure. One whose calls are all
// known, and that needs little, is passed what it needs as extra arguments. The rest get flat
// closures, which hold only what they use, so that they keep nothing else alive.
#include <algorithm>
#include <set>
#include <unordered_map>

#include "middle/analysis.h"
#include "middle/graph.h"
#include "middle/passes/copier.h"
#include "middle/passes/passes.h"

namespace jird::ir {
namespace {

// Beyond this, saving the extra arguments around calls costs more than a closure.
constexpr size_t kMaxLifted = 4;
// Beyond this, a local function reads its closure at each use and not once on entry.
constexpr size_t kMaxReadEarly = 8;

enum class Form : uint8_t { Static, Lifted, Closure };

class ClosureConverter {
 public:
  explicit ClosureConverter(Program& program)
      : program_(program),
        owners_(find_owners(program)),
        escaping_(find_escaping(program)),
        functions_(program.functions.size()) {}

  void run() {
    collect_mentions();
    find_static();
    while (!find_needs()) {
    }
    for (const FunctionId function : program_.live) {
      program_[function].escapes = escaping_[function];
      if (functions_[function].form == Form::Static)
        program_[program_[function].value].floats = true;
    }
    for (const FunctionId function : program_.live) convert(function);
    program_.closures_converted = true;
    program_.refresh();
  }

 private:
  struct Info {
    Form form = Form::Static;
    std::vector<ValueId> mentions;  // the values of other functions that its own code uses
    std::vector<FunctionId> users;  // the functions whose code uses it
    std::set<ValueId> needs;        // in the order of its extra arguments or its closure
  };

  [[nodiscard]] FunctionId local_function(ValueId value) const {
    const Inst& inst = program_[value];
    return inst.op == Op::Lambda && !inst.floats ? inst.function : FunctionId();
  }

  void collect_mentions() {
    for (const FunctionId function : program_.live) {
      std::set<ValueId> seen;
      for (const BlockId id : program_[function].blocks) {
        for_each_use(program_, program_[id], [&](ValueId used) {
          if (!program_[used].floats) seen.insert(used);
        });
      }
      Info& info = functions_[function];
      for (const ValueId value : seen) {
        if (owners_[value] != function) info.mentions.push_back(value);
        if (const FunctionId other = local_function(value))
          functions_[other].users.push_back(function);
      }
    }
  }

  // First as if every function with needs had a closure. What needs only itself needs nothing.
  void find_static() {
    std::vector<std::pair<FunctionId, ValueId>> pending;
    for (const FunctionId function : program_.live) {
      for (const ValueId value : functions_[function].mentions) {
        if (!local_function(value)) pending.emplace_back(function, value);
      }
    }
    std::set<std::pair<FunctionId, ValueId>> seen;
    while (!pending.empty()) {
      const auto [start, value] = pending.back();
      pending.pop_back();
      for (FunctionId function = start;
           function != owners_[value] && seen.emplace(function, value).second;
           function = owners_[program_[function].value]) {
        Info& info = functions_[function];
        if (info.form != Form::Static) continue;
        info.form = escaping_[function] ? Form::Closure : Form::Lifted;
        for (const FunctionId user : info.users)
          pending.emplace_back(user, program_[function].value);
      }
    }
  }

  // Returns false if some lifted function turned out to need a closure, and all must be redone.
  bool find_needs() {
    std::vector<std::pair<FunctionId, ValueId>> pending;
    for (const FunctionId function : program_.live) {
      functions_[function].needs.clear();
      for (const ValueId value : functions_[function].mentions) {
        const FunctionId other = local_function(value);
        if (!other || functions_[other].form == Form::Closure)
          pending.emplace_back(function, value);
      }
    }
    std::vector<FunctionId> too_needy;
    while (!pending.empty()) {
      const auto [function, value] = pending.back();
      pending.pop_back();
      Info& info = functions_[function];
      if (owners_[value] == function || value == program_[function].value) continue;
      const bool is_lifted = info.form == Form::Lifted;
      if ((is_lifted && info.needs.size() > kMaxLifted) || !info.needs.insert(value).second)
        continue;
      if (is_lifted && info.needs.size() > kMaxLifted) too_needy.push_back(function);
      // A closure's needs fall on the function that makes it; a lifted function's, on its callers.
      const FunctionId maker = owners_[program_[function].value];
      if (!is_lifted) pending.emplace_back(maker, value);
      for (const FunctionId user : is_lifted ? std::span(info.users) : std::span<FunctionId>()) {
        pending.emplace_back(user, value);
      }
    }
    for (const FunctionId function : too_needy) functions_[function].form = Form::Closure;
    return too_needy.empty();
  }

  // Gives calls and closures what they need, still under the names of the outer values.
  void pass_needs(BlockId id) {
    Block& block = program_[id];
    std::erase_if(block.insts, [&](ValueId inst) {
      if (program_[inst].op != Op::Lambda) return false;
      const Info& info = functions_[program_[inst].function];
      if (info.form == Form::Closure)
        program_[inst].args.assign(info.needs.begin(), info.needs.end());
      return info.form != Form::Closure;
    });
    Exit& exit = block.exit;
    if (exit.kind == ExitKind::Call && exit.has_all_candidates && exit.candidates.size() == 1 &&
        escaping_[exit.candidates[0]]) {
      exit.kind = ExitKind::CallDirect;
      exit.callee = exit.candidates[0];
      exit.args.push_back(exit.args.front());
      exit.args.erase(exit.args.begin());
      if (functions_[exit.callee].form != Form::Closure) exit.args.pop_back();
    }
    if (exit.kind != ExitKind::CallKnown) return;
    exit.callee = known_callee(program_, exit);
    exit.kind = ExitKind::CallDirect;
    exit.args.erase(exit.args.begin());
    const Info& info = functions_[exit.callee];
    if (info.form == Form::Lifted)
      exit.args.insert(exit.args.end(), info.needs.begin(), info.needs.end());
    if (info.form == Form::Closure) exit.args.push_back(program_[exit.callee].value);
  }

  // `rename` may add instructions.
  template <typename Rename>
  void map_uses(BlockId id, Rename rename) {
    for (const ValueId inst : std::vector(program_[id].insts)) {
      for (size_t i = 0; i < program_[inst].args.size(); ++i) {
        const ValueId renamed = rename(program_[inst].args[i]);
        program_[inst].args[i] = renamed;
      }
    }
    for (ValueId& arg : program_[id].exit.args) arg = rename(arg);
  }

  ValueId add_param_for(FunctionId function, ValueId outer) {
    const ValueId param = program_.add_param(program_[function].entry);
    program_[param].type = program_[outer].type;
    return param;
  }

  // For each block, the nearest one above it that runs before any call or loop. Reading there lets
  // the closure die early, as its values would if they were locals.
  static std::vector<uint32_t> find_early_blocks(const Program& program, const FlowGraph& graph) {
    std::vector<uint32_t> early(graph.size());
    for (uint32_t at = 1; at < graph.size(); ++at) {
      const bool is_early =
          !graph.is_loop_header(at) &&
          std::ranges::all_of(graph.predecessors[at], [&](uint32_t source) {
            return early[source] == source && !program[graph.blocks[source]].exit.is_call();
          });
      early[at] = is_early ? at : early[graph.dominator[at]];
    }
    return early;
  }

  void read_from_closure(FunctionId function) {
    const Info& info = functions_[function];
    const ValueId outer_self = program_[function].value;
    const ValueId self = add_param_for(function, outer_self);
    program_[function].takes_self = true;
    std::unordered_map<ValueId, uint32_t> positions;
    for (const ValueId value : info.needs) positions.emplace(value, positions.size());

    const FlowGraph graph(program_, function);
    bool uses_self = false;
    for (const BlockId id : graph.blocks) {
      for_each_use(program_, program_[id], [&](ValueId used) { uses_self |= used == outer_self; });
    }
    const bool at_each_use =
        uses_self || (!escaping_[function] && info.needs.size() > kMaxReadEarly);
    const std::vector<uint32_t> early = find_early_blocks(program_, graph);
    std::vector<std::unordered_map<ValueId, ValueId>> reads(graph.size());
    std::vector<std::vector<ValueId>> added(graph.size());
    for (uint32_t at = 0; at < graph.size(); ++at) {
      const uint32_t place = at_each_use ? at : early[at];
      map_uses(graph.blocks[at], [&](ValueId used) {
        if (used == outer_self) return self;
        const auto position = positions.find(used);
        if (position == positions.end()) return used;
        ValueId& read = reads[place][used];
        if (!read) {
          read = program_.insts.add({.op = Op::Captured,
                                     .args = {self},
                                     .index = position->second,
                                     .type = program_[used].type});
          added[place].push_back(read);
        }
        return read;
      });
    }
    for (uint32_t at = 0; at < graph.size(); ++at) {
      std::vector<ValueId>& insts = program_[graph.blocks[at]].insts;
      insts.insert(insts.begin(), added[at].begin(), added[at].end());
    }
  }

  void read_from_params(FunctionId function) {
    Renaming params;
    for (const ValueId value : functions_[function].needs)
      params[value] = add_param_for(function, value);
    for (const BlockId block : program_[function].blocks) rename_uses(program_, block, params);
  }

  void convert(FunctionId function) {
    for (const BlockId block : program_[function].blocks) pass_needs(block);
    if (functions_[function].form == Form::Lifted) read_from_params(function);
    if (functions_[function].form == Form::Closure) read_from_closure(function);
  }

  Program& program_;
  const Table<ValueId, FunctionId> owners_;
  const Table<FunctionId, bool> escaping_;
  Table<FunctionId, Info> functions_;
};

}  // namespace

void convert_closures(Program& program) { ClosureConverter(program).run(); }

}  // namespace jird::ir
