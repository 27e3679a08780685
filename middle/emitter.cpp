#include "middle/emitter.h"

#include "middle/argument_place.h"
#include "middle/hierarchy.h"
#include "middle/integer_rules.h"

namespace jird::ir {
namespace {

bool is_variadic(const Prim& prim) {
  return prim.params.empty() &&
         (prim.has(prim_flags::Constructs) || prim.has(prim_flags::Intrinsic));
}

bool is_associative(const Prim& prim) {
  return prim.has(prim_flags::FoldsLeft) || prim.has(prim_flags::Chains);
}

PrimId length_prim(TypeBits container) {
  if (container == types::Vector) return PrimId::vector_length;
  return container == types::String ? PrimId::string_length : PrimId::bytevector_length;
}

// Library code is blamed on its caller, whose arguments are others.
void place_latest(Program& program, BlockId block, ArgumentPlace place) {
  Inst& latest = program[program[block].insts.back()];
  if (latest.origin.span) latest.index = place.pack();
}

// The instructions from `first` on are the step that follows `done` arguments of a longer call.
void shift_places(Program& program, BlockId block, size_t first, size_t done, size_t count) {
  for (const ValueId id : std::span(program[block].insts).subspan(first)) {
    uint32_t& index = program[id].index;
    if (index != 0)
      index = ArgumentPlace{ArgumentPlace::unpack(index).position + done, count}.pack();
  }
}

}  // namespace

bool takes_count(const Prim& prim, size_t count) {
  return count == prim.params.size() || is_variadic(prim) || (is_associative(prim) && count > 2);
}

std::optional<PrimId> open_coded(const ast::Call& call) {
  std::optional<PrimId> prim;
  if (const auto* primitive = std::get_if<ast::Primitive>(&call.callee->form)) {
    prim = primitive->prim;
  } else if (const auto* reference = std::get_if<ast::Reference>(&call.callee->form)) {
    prim = reference->variable->open_coded;
  }
  return prim && takes_count(prim_info(*prim), call.args.size()) ? prim : std::nullopt;
}

ValueId Emitter::add(Inst inst) {
  inst.origin = origin;
  return program_.append(block, std::move(inst));
}

ValueId Emitter::prim(PrimId id, std::vector<ValueId> args) {
  return add({.op = Op::Prim,
              .args = std::move(args),
              .prim = id,
              .type = prim_info(id).result & types::Any});
}

ValueId Emitter::list(std::span<const ValueId> items) {
  ValueId tail = program_.constant(JIRD_NULL);
  for (size_t i = items.size(); i-- > 0;) tail = prim(PrimId::cons, {items[i], tail});
  return tail;
}

void Emitter::check(ValueId value, TypeBits type) {
  if (type == types::Double) type = types::Flonum;
  if (type != types::Any) add({.op = Op::CheckType, .args = {value}, .tested = type});
}

void Emitter::finish(Exit exit) {
  exit.origin = origin;
  program_[block].exit = std::move(exit);
}

BlockId Emitter::branch(ValueId condition, bool is_likely) {
  const BlockId yes = program_.add_block();
  const BlockId no = program_.add_block();
  finish({.kind = ExitKind::Branch,
          .args = {condition},
          .target = yes,
          .otherwise = no,
          .is_likely = is_likely});
  block = yes;
  return no;
}

ValueId Emitter::call(Exit exit) {
  const BlockId next = program_.add_block();
  const bool returns =
      exit.kind != ExitKind::CallControl || prim_info(exit.control).result != types::Never;
  if (returns) exit.target = next;
  finish(std::move(exit));
  block = next;
  return program_.add_param(next);
}

void Emitter::check_arguments(const Prim& info, std::span<const ValueId> args) {
  if (reads_slot(info.id) || writes_slot(info.id)) {
    add({.op = Op::CheckRecord, .args = {args[0], args[1]}});
  }
  for (size_t i = 0; i < info.params.size(); ++i) {
    if (info.params[i] == types::Index) {
      add({.op = Op::CheckIndex, .args = {args[i], prim(length_prim(info.params[0]), {args[0]})}});
    } else if (info.params[i] != types::Any) {
      check(args[i], info.params[i]);
      place_latest(program_, block, {i + 1, args.size()});
    }
  }
}

ValueId Emitter::apply_exactly(const Prim& info, std::vector<ValueId> args) {
  if (info.tested != types::Never) {
    return add({.op = Op::Test, .args = std::move(args), .tested = info.tested});
  }
  check_arguments(info, args);
  if (const auto generic = generic_of_checked(info.id)) {
    const ValueId result = prim(*generic, std::move(args));
    check(result, types::Fixnum);
    return result;
  }
  if (info.id == PrimId::call_with_values) {
    const ValueId results = call({.kind = ExitKind::Call, .args = {args[0]}});
    return apply_exactly(prim_info(PrimId::apply_values), {args[1], results});
  }
  if (info.has(prim_flags::Control)) {
    return call({.kind = ExitKind::CallControl, .args = std::move(args), .control = info.id});
  }
  const ValueId result = prim(info.id, std::move(args));
  if (info.has(prim_flags::SelfChecks)) place_latest(program_, block, {1, info.params.size()});
  return result;
}

ValueId Emitter::chain(const Prim& info, std::span<const ValueId> args) {
  // A comparison that fails early must not hide a later argument of the wrong type.
  for (size_t i = 0; i < args.size() && info.params[0] != types::Any; ++i) {
    check(args[i], info.params[0]);
    place_latest(program_, block, {i + 1, args.size()});
  }
  const auto compare = [&](size_t i) {
    const size_t first = program_[block].insts.size();
    const ValueId holds = apply_exactly(info, {args[i], args[i + 1]});
    shift_places(program_, block, first, i, args.size());
    return holds;
  };
  const BlockId done = program_.add_block();
  for (size_t i = 0; i + 2 < args.size(); ++i) {
    const BlockId failed = branch(compare(i));
    const BlockId next = std::exchange(block, failed);
    jump(done, {program_.constant(JIRD_FALSE)});
    block = next;
  }
  jump(done, {compare(args.size() - 2)});
  block = done;
  return program_.add_param(done);
}

ValueId Emitter::apply(PrimId id, std::span<const ValueId> args) {
  const Prim& info = prim_info(id);
  if (id == PrimId::list) return list(args);
  if (id == PrimId::values && args.size() == 1) return args[0];
  if (!is_associative(info) || args.size() == 2)
    return apply_exactly(info, {args.begin(), args.end()});
  if (info.has(prim_flags::Chains)) return chain(info, args);
  ValueId result = args[0];
  for (size_t i = 1; i < args.size(); ++i) {
    const size_t first = program_[block].insts.size();
    result = apply_exactly(info, {result, args[i]});
    shift_places(program_, block, first, i - 1, args.size());
  }
  return result;
}

}  // namespace jird::ir
