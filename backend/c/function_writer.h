// What the parts of the C emitter share while they write one C function.
#pragma once

#include <fmt/core.h>

#include <string>
#include <unordered_map>

#include "backend/c/statics.h"

namespace jird::c {

class FunctionWriter {
 public:
  FunctionWriter(const ir::Program& program, const vm::Code& code, Statics& statics,
                 Declarations& declarations, ir::FunctionId function)
      : program(program),
        code(code),
        statics(statics),
        declarations(declarations),
        function(function) {}

  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    body_.append("  ").append(fmt::format(format, std::forward<Args>(args)...)) += '\n';
  }
  void label(std::string_view name) { body_.append(name) += ":;\n"; }

  // The C variable of a value, declared on first use.
  std::string local(ir::ValueId value);
  std::string boxed(ir::ValueId value);
  // The value must be a flonum.
  std::string unboxed(ir::ValueId value);
  std::string operand(ir::ValueId value, bool as_double) {
    return as_double ? unboxed(value) : boxed(value);
  }

  // A statement that raises an error, with up to two culprits.
  std::string fail(const ir::Origin& origin, jird_fault fault,
                   std::initializer_list<std::string> culprits = {},
                   std::string_view expected = {});
  // Bit i of `registers` says that ri holds something, and the bits after them say so of f0 to f3.
  static std::string jump(std::string_view target, uint32_t registers);

  std::string finish(std::string_view name);

  const ir::Program& program;
  const vm::Code& code;
  Statics& statics;
  Declarations& declarations;
  const ir::FunctionId function;
  std::string series;  // what the labels of the current segment's blocks start with

 private:
  std::unordered_map<ir::ValueId, size_t> locals_;
  std::string variables_ = " jird_value word; double real;";  // the results of specials
  std::string body_;
  size_t fewest_culprits_ = SIZE_MAX;
};

}  // namespace jird::c
