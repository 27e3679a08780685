// A procedure with keyword parameters is `(lambda args (%apply body (%sort-arguments layout
// args)))`. Where it is in sight of a call, the arguments are sorted here, and the call goes to
// `body`. A positional argument that may turn out to be a keyword is tested, and then takes the
// long way.
#include "middle/passes/keywords.h"

#include <optional>
#include <unordered_map>
#include <utility>
#include <vector>

#include "middle/emitter.h"
#include "runtime/control/arguments.h"
#include "runtime/data/list.h"

namespace jird::ir {
namespace {

struct Entry {
  ArgumentLayout layout;
  ValueId body;
};

std::optional<Entry> find_entry(const Program& program, const Exit& call) {
  static const std::optional<PrimId> kSort = find_prim("%sort-arguments");
  if (call.kind != ExitKind::Call || program[call.args[0]].op != Op::Lambda) return std::nullopt;
  const Exit& exit = program[program[program[call.args[0]].function].entry].exit;
  if (exit.kind != ExitKind::CallControl || exit.control != PrimId::apply) return std::nullopt;
  const Inst& sorted = program[exit.args[1]];
  if (sorted.op != Op::Prim || sorted.prim != kSort || program[exit.args[0]].op != Op::Lambda) {
    return std::nullopt;
  }
  const std::optional<Value> layout = program.constant_value(sorted.args[0]);
  if (!layout) return std::nullopt;
  return Entry{ArgumentLayout(*layout), exit.args[0]};
}

// Runs the runtime's own sorter, on a fresh object in place of each argument that is no constant.
class CallSorter {
 public:
  CallSorter(Program& program, BlockId block, const Entry& entry)
      : program_(program), entry_(entry), call_(program[block].exit), code_(program, block) {
    code_.origin = call_.origin;
  }

  void rewrite() {
    Vm* vm = program_.datums.vm();
    std::vector<Value> args;
    for (const ValueId arg : std::span(call_.args).subspan(1)) {
      const std::optional<Value> constant = program_.constant_value(arg);
      args.push_back(constant ? *constant : make_pair(vm, JIRD_FALSE, JIRD_FALSE));
      if (!constant) stand_ins_[args.back()] = arg;
    }
    const Value sorted = entry_.layout.sort(vm, make_list(vm, args));
    // A mistake is for the run to report.
    if (sorted == JIRD_FAILED) return;

    std::vector<Value> slots;
    for_each_item(sorted, [&](Value slot) { slots.push_back(slot); });
    if (entry_.layout.takes_keywords()) guard_positionals(slots);
    call_body(slots);
  }

 private:
  void guard_positionals(const std::vector<Value>& slots) {
    for (size_t i = 0; i < entry_.layout.positional_count(); ++i) guard(slots[i]);
    if (entry_.layout.has_rest()) for_each_item(slots.back(), [&](Value item) { guard(item); });
  }

  void guard(Value slot) {
    const auto found = stand_ins_.find(slot);
    if (found == stand_ins_.end()) return;
    const ValueId arg = found->second;
    if ((program_[arg].type & (types::Keyword | types::Other)) == 0) return;
    leave_if(code_.add({.op = Op::Test, .args = {arg}, .tested = types::Keyword}));
    for (const Value marker : {JIRD_KEY_MARKER, JIRD_REST_MARKER}) {
      leave_if(code_.prim(PrimId::eq_p, {arg, program_.constant(marker)}));
    }
  }

  void leave_if(ValueId condition) {
    if (!long_way_) {
      long_way_ = program_.add_block();
      Emitter original(program_, long_way_);
      original.origin = call_.origin;
      call(original, call_.args);
    }
    const ValueId passes = code_.add({.op = Op::Test, .args = {condition}, .tested = types::False});
    const BlockId leaves = code_.branch(passes, true);
    const BlockId next = std::exchange(code_.block, leaves);
    code_.jump(long_way_);
    code_.block = next;
  }

  void call_body(const std::vector<Value>& slots) {
    const size_t single_count = entry_.layout.positional_count() + entry_.layout.keyword_count();
    std::vector<ValueId> args{entry_.body};
    for (size_t i = 0; i < slots.size(); ++i) {
      args.push_back(i < single_count ? value_for(slots[i]) : list_for(slots[i]));
    }
    call(code_, std::move(args));
  }

  void call(Emitter& code, std::vector<ValueId> args) const {
    Exit exit{.kind = ExitKind::Call, .args = std::move(args)};
    if (!call_.target) {
      code.finish(std::move(exit));
      return;
    }
    const ValueId result = code.call(std::move(exit));
    code.jump(call_.target, {result});
  }

  ValueId value_for(Value slot) {
    const auto found = stand_ins_.find(slot);
    return found != stand_ins_.end() ? found->second : program_.constant(slot);
  }

  ValueId list_for(Value list) {
    std::vector<ValueId> items;
    for_each_item(list, [&](Value item) { items.push_back(value_for(item)); });
    return code_.list(items);
  }

  Program& program_;
  Entry entry_;
  Exit call_;
  Emitter code_;
  std::unordered_map<Value, ValueId> stand_ins_;
  BlockId long_way_;
};

}  // namespace

void sort_known_arguments(Program& program) {
  bool has_changed = false;
  for (const FunctionId function : program.live) {
    for (const BlockId block : program[function].blocks) {
      if (const std::optional<Entry> entry = find_entry(program, program[block].exit)) {
        CallSorter(program, block, *entry).rewrite();
        has_changed = true;
      }
    }
  }
  if (has_changed) program.refresh();
}

}  // namespace jird::ir
