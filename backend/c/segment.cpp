// The C for the ways into and out of a segment.
#include "backend/c/segment.h"

#include <algorithm>

#include "backend/c/debug_info.h"
#include "backend/c/steps.h"
#include "backend/c/symbol_switch.h"
#include "runtime/abi/code.h"

namespace jird::c {
namespace {

using Entry = vm::Segment::Entry;
using Kind = vm::Location::Kind;

constexpr uint32_t kCountBit = 1U << JIRD_COUNT_REGISTER;

// A few comparisons are predicted better than an indirect jump.
constexpr size_t kMostGuessedReturns = 4;

std::string name_of(vm::Location location) {
  switch (location.kind) {
    case Kind::Register:
      return fmt::format("r{}", location.index);
    case Kind::FloatRegister:
      return fmt::format("f{}", location.index);
    case Kind::Slot:
      return fmt::format("sp[{}]", location.index);
    case Kind::ExtraArgument:
      return fmt::format("vm->extra_args[{}]", location.index);
  }
  return "";
}

uint32_t registers_of(const std::vector<vm::Placement>& places) {
  uint32_t registers = 0;
  for (const vm::Placement& place : places) {
    if (place.location.kind == Kind::Register) registers |= 1U << place.location.index;
    if (place.location.kind == Kind::FloatRegister)
      registers |= 1U << (JIRD_REGISTERS + place.location.index);
  }
  return registers;
}

// A run of equal words is written once, since a frame may have thousands of slots.
std::string initializer_of(const vm::SlotMask& mask) {
  const std::vector<uint64_t>& words = mask.words();
  std::string text;
  for (size_t first = 0, last = 0; first < words.size(); first = ++last) {
    while (last + 1 < words.size() && words[last + 1] == words[first]) ++last;
    if (last != first) text += fmt::format("[{} ... {}] = ", first, last);
    text += fmt::format("{:#x}ul, ", words[first]);
  }
  return text;
}

// Each member of a group has its own series of labels.
std::string series_of(const Group& group, vm::SegmentId member) {
  return fmt::format("s{}b", std::ranges::find(group, member) - group.begin());
}

std::span<const vm::SegmentId> guessed_returns(const FunctionWriter& out) {
  const std::span<const vm::SegmentId> own = out.code.procedures[out.function].after_self_calls;
  return own.size() <= kMostGuessedReturns ? own : own.first(0);
}

class SegmentWriter {
 public:
  SegmentWriter(FunctionWriter& out, const Group& group, vm::SegmentId id)
      : out_(out), group_(group), id_(id), segment_(out.code.segments[id]) {}

  void write() {
    out_.series = series_of(group_, id_);
    out_.start_block(segment_);
    const bool checks = segment_.entry == Entry::Checked || segment_.entry == Entry::Adapter;
    if (checks && id_ == group_[0]) check_count();
    if (segment_.entry == Entry::Adapter) adapt_arguments();
    std::vector<bool> is_written(segment_.blocks.size());
    for (size_t i = 0; i < segment_.blocks.size(); ++i) {
      if (is_written[i]) continue;
      out_.label(fmt::format("{}{}", out_.series, i));
      out_.start_block(segment_);
      if (i == 0) enter();
      write_symbol_switch(out_, segment_, i, is_written);
      if (is_written[i]) continue;
      write_steps(out_, segment_, segment_.blocks[i]);
      const vm::Ending& ending = segment_.blocks[i].ending;
      out_.move_to_ending(ending, ending.kind == vm::Ending::Kind::Goto
                                      ? ending.block <= i
                                      : ending.segment && ending.segment <= id_);
      write_ending(ending);
    }
  }

  // Empty if the segment needs none.
  std::string descriptor() {
    if (segment_.entry != Entry::Return && !segment_.polls_heap && !segment_.polls_stack) return "";
    const vm::Layout& layout = segment_.layout;
    const std::string site = segment_.origin.span ? out_.site(segment_.origin) : "0";
    return fmt::format("const jird_frame {} = {{{}, {}, {}, {:#x}, {{{}}}}};\n\n", frame(id_),
                       code(id_), site, layout.frame_size(vm::Target::Native),
                       registers_of(layout.places) % (1U << JIRD_REGISTERS),
                       initializer_of(layout.traced));
  }

 private:
  std::string code(vm::SegmentId segment) { return out_.statics.code(segment, out_.declarations); }
  std::string frame(vm::SegmentId segment) {
    return out_.statics.frame(segment, out_.declarations);
  }

  void check_count() {
    const ir::Function& function = out_.program[segment_.function];
    const size_t required = required_count(out_.program, segment_.function);
    out_.line("if (JIRD_UNLIKELY(r7 {} {})) {}", function.has_rest ? "<" : "!=", required,
              out_.fail(out_.sites.arity_check(segment_.function, out_.declarations),
                        {"jird_fixnum(r7)",
                         fmt::format("JIRD_ARITY({}, {:d})", required, function.has_rest)}));
  }

  void make_rest_list(size_t first) {
    out_.line("if (r7 == {}) word = JIRD_NULL;", first);
    if (first < JIRD_ARG_REGISTERS) {
      out_.line("else if (JIRD_LIKELY(r7 <= JIRD_ARG_REGISTERS)) {{");
      out_.line("word = (jird_value)hp + JIRD_TAG_PAIR; hp[0] = r{}; hp += 2;", first);
      for (size_t i = first + 1; i < JIRD_ARG_REGISTERS; ++i) {
        out_.line("if (r7 == {}) goto listed;", i);
        out_.line("hp[-1] = (jird_value)hp + JIRD_TAG_PAIR; hp[0] = r{}; hp += 2;", i);
      }
      out_.line("listed: hp[-1] = JIRD_NULL; }}");
    }
    out_.line("else word = jird_rest_list(vm, {}, r7, r0, r1, r2, r3, r4, r5);", first);
  }

  void adapt_arguments() {
    const size_t required = required_count(out_.program, segment_.function);
    const std::vector<vm::Placement>& places = segment_.layout.places;
    for (size_t i = JIRD_ARG_REGISTERS; i < required; ++i) {
      out_.line("{} = vm->extra_args[{}];", name_of(places[i].location), i - JIRD_ARG_REGISTERS);
    }
    if (out_.program[segment_.function].has_rest) {
      make_rest_list(required);
      out_.line("{} = word;", name_of(places[required].location));
    }
    out_.line("{}", FunctionWriter::jump(code(out_.code.procedures[segment_.function].body),
                                         registers_of(places)));
  }

  void poll() {
    std::string condition = segment_.polls_heap ? "hp > vm->heap_limit" : "";
    if (segment_.polls_stack)
      condition += segment_.polls_heap ? " || sp > vm->stack_limit" : "sp > vm->stack_limit";
    if (condition.empty()) return;
    uint32_t registers =
        registers_of(segment_.layout.places) | (segment_.entry == Entry::Checked ? kCountBit : 0);
    std::string action;
    if (segment_.entry != Entry::Return) {
      action = fmt::format("vm->resume = &{}; {}", frame(id_),
                           FunctionWriter::jump("jird_interrupt", registers));
    } else {
      // The collector takes r0 for the result, even when that is a raw double.
      action = ((registers & 1) == 0 ? "r0 = 0; " : "") +
               FunctionWriter::jump("jird_interrupt_return", registers | 1);
    }
    out_.line("if (JIRD_UNLIKELY({})) {{ {} }}", condition, action);
  }

  void enter() {
    poll();
    if (segment_.entry == Entry::Return)
      out_.line("sp -= {};", segment_.layout.frame_size(vm::Target::Native));
    if (out_.code.has_lines) out_.line("{}", kStackNote);
    for (const vm::Placement& place : segment_.layout.places) {
      if (place.location.kind != Kind::Slot)
        out_.line("{} = {};", out_.local(place.value), name_of(place.location));
    }
  }

  void write_goto(const vm::Ending& ending) {
    std::string reads;
    std::string writes;
    for (size_t i = 0; i < ending.copies.size(); ++i) {
      const auto [param, value] = ending.copies[i];
      const bool is_double = out_.code.unboxed[param];
      reads += fmt::format("{} t{} = {}; ", is_double ? "double" : "jird_value", i,
                           out_.operand(value, is_double));
      writes += fmt::format("{} = t{}; ", out_.local(param), i);
    }
    out_.line("{{ {}{}goto {}{}; }}", reads, writes, out_.series, ending.block);
  }

  std::string destination(const vm::Ending& ending) {
    switch (ending.kind) {
      case vm::Ending::Kind::Return:
        return "JIRD_RETURN_CODE(sp)";
      case vm::Ending::Kind::Call:
        return "JIRD_PROCEDURE_CODE(r6)";
      default: {
        const std::string_view body = prim_info(ending.control).c_name;
        out_.declarations.insert(fmt::format("jird_code {};", body));
        return std::string(body);
      }
    }
  }

  void write_transfer(const vm::Ending& ending) {
    for (const vm::Placement& move : ending.moves) {
      const bool as_bits = move.unboxed && move.location.kind == Kind::Slot;
      const std::string value = out_.operand(move.value, move.unboxed);
      out_.line("{} = {};", name_of(move.location),
                as_bits ? "jird_bits_of(" + value + ')' : value);
    }
    if (ending.sets_site) out_.line("vm->site = {};", out_.site(*ending.origin));
    if (ending.returns_to) {
      const uint32_t size =
          out_.code.segments[ending.returns_to].layout.frame_size(vm::Target::Native);
      out_.line("sp[{}] = (jird_value)&{}; sp += {};", size - 1, frame(ending.returns_to), size);
      if (out_.code.has_lines) out_.line("{}", kStackNote);
    }
    uint32_t registers = registers_of(ending.moves);
    const bool is_counted =
        ending.segment && out_.code.segments[ending.segment].entry == Entry::Checked;
    if (is_counted || ending.kind == vm::Ending::Kind::Call) {
      out_.line("r7 = {};", is_counted ? required_count(out_.program,
                                                        out_.code.segments[ending.segment].function)
                                       : ending.count);
      registers |= kCountBit;
    }
    if (ending.kind == vm::Ending::Kind::Return) guess_return(registers);
    out_.line("{}", ending.segment ? way_to(ending.segment, registers)
                                   : FunctionWriter::jump(destination(ending), registers));
  }

  std::string way_to(vm::SegmentId segment, uint32_t registers) {
    if (std::ranges::count(group_, segment) == 0)
      return FunctionWriter::jump(code(segment), registers);
    return fmt::format("goto {}0;", series_of(group_, segment));
  }

  void guess_return(uint32_t registers) {
    for (const vm::SegmentId guess : guessed_returns(out_)) {
      out_.line("if (sp[-1] == (jird_value)&{}) {{ {} }}", frame(guess), way_to(guess, registers));
    }
  }

  void write_ending(const vm::Ending& ending) {
    if (ending.kind == vm::Ending::Kind::Unreachable) {
      out_.line("__builtin_trap();");
    } else if (ending.kind == vm::Ending::Kind::Goto) {
      write_goto(ending);
    } else if (ending.kind != vm::Ending::Kind::Branch) {
      write_transfer(ending);
    }
  }

  FunctionWriter& out_;
  const Group& group_;
  vm::SegmentId id_;
  const vm::Segment& segment_;
};

}  // namespace

std::string write_group(const ir::Program& program, const vm::Code& code, const Group& group,
                        Statics& statics, Sites& sites, Declarations& declarations) {
  FunctionWriter out(program, code, statics, sites, declarations, group[0]);
  for (const vm::SegmentId member : group) SegmentWriter(out, group, member).write();
  const std::string descriptor = SegmentWriter(out, group, group[0]).descriptor();
  return out.finish(statics.code(group[0], declarations), group[0]) + descriptor;
}

// The runtime's code does the same with an indirect jump, and is left the counts that fail.
std::string write_chooser(const ir::Program& program, const vm::Code& code,
                          const Statics::Chooser& chooser, Statics& statics, Sites& sites,
                          Declarations& declarations) {
  const std::vector<ir::FunctionId>& clauses = chooser.clauses;
  FunctionWriter out(program, code, statics, sites, declarations,
                     code.procedures[chooser.home].first);
  for (size_t count = 0; count < clauses.size(); ++count) {
    const ir::FunctionId clause = clauses[count];
    if (!clause) continue;
    const bool takes_more = std::ranges::count(std::span(clauses).subspan(count), clause) ==
                            static_cast<ptrdiff_t>(clauses.size() - count);
    out.line("if (r7 {} {}) {{ r6 = JIRD_CAPTURED(r6, {}); JIRD_JUMP({}); }}",
             takes_more ? ">=" : "==", count, 1 + count,
             statics.code(code.procedures[clause].first, declarations));
    if (takes_more) break;
  }
  out.line("JIRD_JUMP(jird_choose_clause);");
  return out.finish(chooser.name);
}

}  // namespace jird::c
