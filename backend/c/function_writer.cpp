#include "backend/c/function_writer.h"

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
  if (program[value].floats) return statics.floating(value, function, declarations);
  return code.unboxed[value] ? fmt::format("jird_flonum(vm, {})", local(value)) : local(value);
}

std::string FunctionWriter::unboxed(ir::ValueId value) {
  if (const auto constant = program.constant_value(value); constant && jird_is_flonum(*constant)) {
    return fmt::format("jird_double_of({:#x}ul)", jird_bits_of(jird_flonum_value(*constant)));
  }
  return code.unboxed[value] ? local(value) : fmt::format("jird_flonum_value({})", boxed(value));
}

std::string FunctionWriter::fail(const ir::Origin& origin, jird_fault fault,
                                 std::initializer_list<std::string> culprits,
                                 std::string_view expected) {
  std::string statement = "{ ";
  size_t count = 0;
  for (const std::string& culprit : culprits)
    statement += fmt::format("r{} = {}; ", count++, culprit);
  fewest_culprits_ = std::min(fewest_culprits_, count);
  return fmt::format("{}r2 = (jird_value)({}); goto fail{}; }}", statement,
                     statics.site(function, origin, fault, expected, declarations), count);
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

std::string FunctionWriter::finish(std::string_view name) {
  for (size_t count = fewest_culprits_; count <= 2; ++count) {
    label(fmt::format("fail{}", count));
    line("{}", count < 2 ? fmt::format("r{} = 0;", count) : jump("jird_raise_fault", 0b111));
  }
  return fmt::format("JIRD_CODE({}) {{\n {}\n{}}}\n\n", name, variables_, body_);
}

}  // namespace jird::c
