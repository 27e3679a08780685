#include "backend/marks.h"

#include <algorithm>
#include <string_view>

#include "frontend/module.h"
#include "runtime/abi/code.h"

namespace jird::vm {
namespace {

Datum shown_name(const ir::Program& program, std::string_view name) {
  return program.datums.symbol(name.substr(name.starts_with('%') ? 1 : 0));
}

}  // namespace

// Some instructions of the user's have no place, such as those that make closures.
Mark Marker::mark_for(const ir::Origin& origin) const {
  if (origin.span) return {origin};
  const ir::Function& function = program_[function_];
  if (function.origin.span) return {function.origin};
  const std::string_view home = function.home;
  const std::string_view name = home.substr(home.find_last_of('#') + 1);
  return {{{}, origin.who ? origin.who : shown_name(program_, name)}, true};
}

std::optional<Mark> Marker::before(const ir::Origin& origin) {
  if (!origin.span && (current_ || function_ == program_.main)) return std::nullopt;
  const bool is_same_line =
      current_ && current_->span && current_->procedure == origin.procedure &&
      current_->caller == origin.caller &&
      sources_.locate(current_->span).text.data() == sources_.locate(origin.span).text.data();
  current_ = origin;
  return is_same_line ? std::nullopt : std::optional(mark_for(origin));
}

Mark Marker::inside(const ir::Inst& primitive) {
  current_.reset();
  Mark mark{primitive.origin, true};
  if (!mark.origin.who) mark.origin.who = shown_name(program_, prim_info(primitive.prim).name);
  return mark;
}

// Such code is in another unit, and sets no marks.
bool Marker::calls_library(const Ending& call) const {
  if (call.kind != Ending::Kind::Call) return call.kind == Ending::Kind::Control;
  const ir::Inst& callee =
      program_[std::ranges::find(call.moves, Location{Location::Kind::Register, JIRD_SELF_REGISTER},
                                 &Placement::location)
                   ->value];
  const ast::Variable* variable =
      callee.op == ir::Op::GlobalRef ? program_.globals[callee.global].shared : nullptr;
  return variable != nullptr && variable->module->is_stdlib;
}

Mark Marker::for_call(const Ending& call) {
  current_.reset();
  Mark mark = mark_for(*call.origin);
  mark.is_inside |= calls_library(call);
  return mark;
}

}  // namespace jird::vm
