#include "backend/c/function_writer.h"

#include "backend/c/debug_info.h"
#include "runtime/abi/code.h"

namespace jird::c {

std::string FunctionWriter::local(ir::ValueId value) {
  const auto [number, is_new] = locals_.try_emplace(value, locals_.size());
  std::string name = fmt::format("v{}", number->second);
  if (is_new)
    variables_ += fmt::format(" {} {};", code.unboxed[value] ? "double" : "jird_value", name);
  return name;
}

std::string FunctionWriter::boxed(ir::ValueId value) {
  if (program[value].floats) return statics.floating(value, piece, declarations);
  return code.unboxed[value] ? fmt::format("jird_flonum(vm, {})", local(value)) : local(value);
}

std::string FunctionWriter::unboxed(ir::ValueId value) {
  if (const auto constant = program.constant_value(value); constant && jird_is_flonum(*constant)) {
    return fmt::format("jird_double_of({:#x}ul)", jird_bits_of(jird_flonum_value(*constant)));
  }
  return code.unboxed[value] ? local(value) : fmt::format("jird_flonum_value({})", boxed(value));
}

std::string FunctionWriter::fail(std::string_view site,
                                 std::initializer_list<std::string> culprits) {
  std::string statement = "{ ";
  size_t count = 0;
  for (const std::string& culprit : culprits)
    statement += fmt::format("r{} = {}; ", count++, culprit);
  fewest_culprits_ = std::min(fewest_culprits_, count);
  return fmt::format("{}r2 = (jird_value)({}); goto fail{}; }}", statement, site, count);
}

std::string FunctionWriter::jump(std::string_view target, uint32_t registers) {
  std::string unused;
  for (uint32_t i = 0; i < JIRD_REGISTERS + JIRD_FLOAT_REGISTERS; ++i) {
    if ((registers >> i & 1) != 0) continue;
    unused += unused.empty() ? "" : ", ";
    unused += i < JIRD_REGISTERS ? fmt::format("JIRD_R(r{})", i)
                                 : fmt::format("JIRD_F(f{})", i - JIRD_REGISTERS);
  }
  return fmt::format("{}JIRD_JUMP({});", unused.empty() ? "" : "JIRD_DISCARD(" + unused + "); ",
                     target);
}

void FunctionWriter::note_line(const ir::Origin& origin) {
  if (code.has_lines && origin.span) line_directive_ = line_directive(sites.sources, origin.span);
}

std::string FunctionWriter::mark_statement(const vm::Mark& mark) {
  return fmt::format("vm->mark = (uintptr_t)({}) + {:d};", site(mark.origin), mark.is_inside);
}

void FunctionWriter::start_block(const vm::Segment& segment) {
  if (code.has_probes) marker_.emplace(program, sites.sources, segment);
  if (body_.empty()) note_line(start_of(program, segment));
}

void FunctionWriter::move_to(const ir::Origin& origin) {
  note_line(origin);
  if (const auto mark = marker_ ? marker_->before(origin) : std::nullopt)
    line("{}", mark_statement(*mark));
}

// A sample needs the stack that its mark had, and a loop must not put it off.
void FunctionWriter::move_to_ending(const vm::Ending& ending, bool goes_back) {
  using Kind = vm::Ending::Kind;
  if (ending.origin) note_line(*ending.origin);
  if (!marker_) return;
  if (ending.origin || ending.kind == Kind::Return || goes_back) probe();
  if (ending.origin) line("{}", mark_statement(marker_->for_call(ending)));
  if (ending.kind == Kind::Return) line("vm->mark = (uintptr_t)((const jird_frame*)sp[-1])->site;");
}

void FunctionWriter::probe() {
  if (marker_) line("JIRD_PROBE();");
}

std::string FunctionWriter::profiled(const ir::Inst& primitive, std::string call) {
  const Prim& prim = prim_info(primitive.prim);
  if (!marker_ || prim.has(prim_flags::Inline)) return call;
  return fmt::format(
      "({{ uintptr_t outer = vm->mark; {} __auto_type result = {}; {} vm->mark = outer; result; "
      "}})",
      mark_statement(marker_->inside(primitive)), call,
      prim.has(prim_flags::Allocates) ? "jird_probe_primitives(vm, sp, hp);" : "");
}

std::string FunctionWriter::finish(std::string_view name, vm::SegmentId segment) {
  for (size_t count = fewest_culprits_; count <= 2; ++count) {
    label(fmt::format("fail{}", count));
    line("{}", count < 2 ? fmt::format("r{} = 0;", count) : jump("jird_raise_fault", 0b111));
  }
  const std::string block = fmt::format(" {{ {}\n{}{}}}\n\n", variables_, body_, line_directive_);
  if (!code.has_lines || !segment) return fmt::format("JIRD_CODE({}){}", name, block);
  return debugged_function(program, code, sites.sources, segment, name) + block;
}

}  // namespace jird::c
