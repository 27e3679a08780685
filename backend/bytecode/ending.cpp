// The bytecode for the ways out of a block.
#include "backend/bytecode/ending.h"

#include <algorithm>
#include <unordered_map>
#include <unordered_set>

#include "backend/bytecode/bodies.h"
#include "backend/bytecode/steps.h"

namespace jird::bytecode {
namespace {

using ir::ValueId;
using Copy = vm::Ending::Copy;
using Ends = vm::Ending::Kind;
using Place = vm::Location::Kind;

// Between segments of bytecode, a register is the cell of the value that the target has there.
std::vector<Copy> copies_of(const vm::Code& code, const vm::Ending& ending) {
  if (ending.kind != Ends::Enter) return ending.copies;
  const std::vector<vm::Placement>& places = code.segments[ending.segment].layout.places;
  std::vector<Copy> copies;
  for (const vm::Placement& move : ending.moves) {
    if (move.location.kind == Place::Slot) continue;
    copies.push_back(
        {std::ranges::find(places, move.location, &vm::Placement::location)->value, move.value});
  }
  return copies;
}

struct Move {
  Cell from;
  Cell to;
};

void write_move(Writer& out, jird_code* handler, std::span<const Move> moves) {
  out.emit(handler);
  for (const Move& move : moves) out.emit(move.from);
  for (const Move& move : moves) out.emit(move.to);
}

// Returns the last batch.
std::span<const Move> write_early_moves(Writer& out, std::span<const Move> moves) {
  for (; moves.size() > kBatch; moves = moves.subspan(kBatch)) {
    write_move(out, kMove[kBatch], moves.first(kBatch));
  }
  return moves;
}

std::vector<Move> plan_moves(Writer& out, const vm::Ending& ending) {
  std::vector<Move> moves;
  for (const auto [param, value] : copies_of(out.code, ending)) {
    const Move move{out.operand(value, out.code.unboxed[param]), out.home(param)};
    if (move.from != move.to) moves.push_back(move);
  }
  if (moves.size() <= kBatch) return moves;
  // A later batch must not read what an earlier one has replaced.
  std::unordered_set<Cell> replaced;
  std::vector<Move> rescues;
  for (Move& move : moves) {
    if (replaced.contains(move.from)) {
      move.from = rescues.emplace_back(Move{move.from, out.new_cell()}).to;
    }
    replaced.insert(move.to);
  }
  moves.insert(moves.begin(), rescues.begin(), rescues.end());
  // Nor may a value be rescued and used in one batch.
  const size_t padding = (kBatch - rescues.size() % kBatch) % kBatch;
  if (padding != 0) {
    Cell spare = out.new_cell();
    moves.insert(moves.begin(), padding, {spare, spare});
  }
  return moves;
}

void write_jump(Writer& out, std::span<const Move> moves, const ByCount<>& family, Label target) {
  const std::span<const Move> last = write_early_moves(out, moves);
  write_move(out, family[last.size()], last);
  out.emit(target);
}

const ByCount<>& way_into(const vm::Segment& segment) {
  if (segment.polls_stack) return kEnter;
  return segment.polls_heap ? kPollHeap : kJump;
}

// Saves the values that go in slots, and pushes the frame if there is one.
void write_frame(Writer& out, const vm::Ending& ending) {
  std::vector<Spill> saves;
  for (const vm::Placement& move : ending.moves) {
    if (move.location.kind != Place::Slot) continue;
    saves.push_back({out.operand(move.value, move.unboxed), move.location.index});
  }
  if (ending.returns_to) {
    write_spills(out, saves, kSave, kPush);
    out.emit(out.handle(), out.label_of(ending.returns_to),
             frame_size(out.code.segments[ending.returns_to]));
  } else if (!saves.empty()) {
    write_spills(out, saves, kSave, kSave);
  }
}

void write_call(Writer& out, const vm::Block& block) {
  const vm::Ending& ending = block.ending;
  std::vector<Cell> arguments(std::min<size_t>(ending.count, JIRD_ARG_REGISTERS));
  std::vector<Move> extra;
  Cell procedure = nullptr;
  for (const vm::Placement& move : ending.moves) {
    const auto [kind, index] = move.location;
    if (kind == Place::ExtraArgument) {
      extra.push_back({out.operand(move.value), out.program.datums.vm()->extra_args + index});
    } else if (kind == Place::Register) {
      (index == JIRD_SELF_REGISTER ? procedure : arguments[index]) = out.operand(move.value);
    }
  }
  if (const auto last = write_early_moves(out, extra); !last.empty()) {
    write_move(out, kMove[last.size()], last);
  }
  const jird_site* site = ending.sets_site ? out.site(*ending.origin) : nullptr;
  if (ending.kind == Ends::Call) {
    const ValueId check = callee_check(out.program, block);
    out.emit(kCall[arguments.size()], site, ending.count, procedure,
             check ? out.type_site(out.program[check]) : nullptr, arguments);
  } else {
    out.emit(kControl[arguments.size()], site, ending.count, body_of(ending.control).address,
             arguments);
  }
}

}  // namespace

void write_spills(Writer& out, std::span<const Spill> spills, std::span<jird_code* const> family,
                  std::span<jird_code* const> last) {
  do {
    const size_t count = std::min(spills.size(), kBatch);
    out.emit((count == spills.size() ? last : family)[count]);
    for (const Spill& spill : spills.first(count)) out.emit(spill.cell, spill.slot);
    spills = spills.subspan(count);
  } while (!spills.empty());
}

void coalesce(Writer& out, const vm::Block& block) {
  std::unordered_map<ValueId, ValueId> wishes;
  for (const auto [param, value] : copies_of(out.code, block.ending)) {
    if (out.uses[value] == 1 && out.code.unboxed[value] == out.code.unboxed[param]) {
      wishes.emplace(value, param);
    }
  }
  if (wishes.empty()) return;
  std::unordered_set<ValueId> read_later;
  for (const Copy& copy : block.ending.copies) read_later.insert(copy.value);
  for (const vm::Placement& move : block.ending.moves) read_later.insert(move.value);
  for (auto step = block.steps.rbegin(); step != block.steps.rend(); ++step) {
    if (step->slot) continue;
    const auto wish = wishes.find(step->value);
    if (wish != wishes.end() && !read_later.contains(wish->second)) {
      out.share_home(step->value, wish->second);
    }
    const std::vector<ValueId>& args = out.program[step->value].args;
    read_later.insert(args.begin(), args.end());
  }
}

void write_ending(Writer& out, const vm::Block& block, std::span<const Label> labels, size_t at) {
  const vm::Ending& ending = block.ending;
  if (ending.kind == Ends::Goto) {
    const std::vector<Move> moves = plan_moves(out, ending);
    if (moves.empty() && ending.block == at + 1) return;
    write_jump(out, moves, kJump, labels[ending.block]);
  } else if (ending.kind == Ends::Enter) {
    write_frame(out, ending);
    if (ending.sets_site) out.emit(set_site, out.site(*ending.origin));
    write_jump(out, plan_moves(out, ending), way_into(out.code.segments[ending.segment]),
               out.label_of(ending.segment));
  } else if (ending.kind == Ends::Return) {
    const vm::Placement& result = ending.moves[0];
    out.emit(result.unboxed ? return_double : return_value,
             out.operand(result.value, result.unboxed));
  } else if (ending.kind == Ends::Unreachable) {
    out.emit(trap);
  } else {
    write_frame(out, ending);
    write_call(out, block);
  }
}

}  // namespace jird::bytecode
