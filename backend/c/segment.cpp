// The C for the ways into and out of a segment.
#include "backend/c/segment.h"

#include "backend/c/steps.h"
#include "runtime/abi/code.h"

namespace jird::c {
namespace {

using Entry = vm::Segment::Entry;
using Kind = vm::Location::Kind;

constexpr uint32_t kCountBit = 1U << JIRD_COUNT_REGISTER;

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

class SegmentWriter {
 public:
  SegmentWriter(FunctionWriter& out, vm::SegmentId id)
      : out_(out), id_(id), segment_(out.code.segments[id]) {}

  std::string write() {
    if (segment_.entry == Entry::Checked || segment_.entry == Entry::Adapter) check_count();
    if (segment_.entry == Entry::Adapter) {
      adapt_arguments();
    } else {
      enter();
    }
    for (size_t i = 0; i < segment_.blocks.size(); ++i) {
      if (i != 0) out_.label(fmt::format("b{}", i));
      write_steps(out_, segment_, segment_.blocks[i]);
      write_ending(segment_.blocks[i].ending);
    }
    const bool has_frame =
        segment_.entry == Entry::Return || segment_.polls_heap || segment_.polls_stack;
    return out_.finish(code(id_)) + (has_frame ? descriptor() : "");
  }

 private:
  std::string code(vm::SegmentId segment) { return out_.statics.code(segment, out_.declarations); }
  std::string frame(vm::SegmentId segment) {
    return out_.statics.frame(segment, out_.declarations);
  }

  std::string descriptor() {
    const vm::Layout& layout = segment_.layout;
    std::vector<uint64_t> live((layout.slots + 63) / 64);
    for (const vm::Placement& place : layout.places) {
      const uint32_t slot = place.location.index;
      if (place.location.kind == Kind::Slot && !place.unboxed)
        live[slot / 64] |= uint64_t{1} << slot % 64;
    }
    const ir::Origin origin{segment_.span};
    const std::string site = origin.span
                                 ? out_.statics.site(segment_.function, origin,
                                                     JIRD_FAULT_PRIMITIVE, {}, out_.declarations)
                                 : "0";
    std::string masks;
    for (const uint64_t mask : live) masks += fmt::format("{:#x}ul, ", mask);
    return fmt::format("const jird_frame {} = {{{}, {}, {}, {:#x}, {{{}}}}};\n\n", frame(id_),
                       code(id_), site, layout.slots + 1,
                       registers_of(layout.places) % (1U << JIRD_REGISTERS), masks);
  }

  void check_count() {
    const ir::Function& function = out_.program[segment_.function];
    const size_t required = required_count(out_.program, segment_.function);
    // The caller is at fault, so the site has no place of its own.
    const ir::Origin origin{{}, out_.statics.who_is(segment_.function)};
    out_.line("if (JIRD_UNLIKELY(r7 {} {})) {}", function.has_rest ? "<" : "!=", required,
              out_.fail(origin, JIRD_FAULT_ARITY,
                        {"jird_fixnum(r7)",
                         fmt::format("JIRD_ARITY({}, {:d})", required, function.has_rest)}));
  }

  void adapt_arguments() {
    const size_t required = required_count(out_.program, segment_.function);
    const std::vector<vm::Placement>& places = segment_.layout.places;
    for (size_t i = JIRD_ARG_REGISTERS; i < required; ++i) {
      out_.line("{} = vm->extra_args[{}];", name_of(places[i].location), i - JIRD_ARG_REGISTERS);
    }
    if (out_.program[segment_.function].has_rest) {
      out_.line(
          "{0} = r7 == {1} ? JIRD_NULL : jird_rest_list(vm, {1}, r7, r0, r1, r2, r3, r4, r5);",
          name_of(places[required].location), required);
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
    out_.label("top");
    poll();
    if (segment_.entry == Entry::Return) out_.line("sp -= {};", segment_.layout.slots + 1);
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
    out_.line("{{ {}{}goto b{}; }}", reads, writes, ending.block);
  }

  std::string destination(const vm::Ending& ending) {
    switch (ending.kind) {
      case vm::Ending::Kind::Enter:
        return code(ending.segment);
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
    if (ending.site) {
      out_.line("vm->site = {};", out_.statics.site(segment_.function, *ending.site,
                                                    JIRD_FAULT_PRIMITIVE, {}, out_.declarations));
    }
    if (ending.returns_to) {
      const uint32_t slots = out_.code.segments[ending.returns_to].layout.slots;
      out_.line("sp[{}] = (jird_value)&{}; sp += {};", slots, frame(ending.returns_to), slots + 1);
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
    out_.line("{}", ending.segment == id_ ? "goto top;"
                                          : FunctionWriter::jump(destination(ending), registers));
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
  vm::SegmentId id_;
  const vm::Segment& segment_;
};

}  // namespace

std::string write_segment(const ir::Program& program, const vm::Code& code, vm::SegmentId id,
                          Statics& statics, Declarations& declarations) {
  FunctionWriter out(program, code, statics, declarations, code.segments[id].function);
  return SegmentWriter(out, id).write();
}

}  // namespace jird::c
