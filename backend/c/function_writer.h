// What the parts of the C emitter share while they write one C function.
#pragma once

#include <fmt/core.h>

#include <iterator>
#include <optional>
#include <string>
#include <unordered_map>

#include "backend/c/sites.h"
#include "backend/marks.h"

namespace jird::c {

class FunctionWriter {
 public:
  FunctionWriter(const ir::Program& program, const vm::Code& code, Statics& statics, Sites& sites,
                 Declarations& declarations, vm::SegmentId first)
      : program(program),
        code(code),
        statics(statics),
        sites(sites),
        declarations(declarations),
        function(code.segments[first].function),
        piece(statics.pieces().of(first)) {}

  template <typename... Args>
  void line(fmt::format_string<Args...> format, Args&&... args) {
    body_.append(line_directive_).append("  ");
    fmt::format_to(std::back_inserter(body_), format, std::forward<Args>(args)...);
    body_ += '\n';
  }
  void label(std::string_view name) { body_.append(line_directive_).append(name) += ":;\n"; }

  // The C variable of a value, declared on first use.
  std::string local(ir::ValueId value);
  std::string boxed(ir::ValueId value);
  // The value must be a flonum.
  std::string unboxed(ir::ValueId value);
  std::string operand(ir::ValueId value, bool as_double) {
    return as_double ? unboxed(value) : boxed(value);
  }

  std::string site(const ir::Origin& origin) {
    return sites.site(piece, origin, JIRD_FAULT_PRIMITIVE, {}, declarations);
  }
  // A statement that raises an error, with up to two culprits.
  std::string fail(std::string_view site, std::initializer_list<std::string> culprits);
  std::string fail(const ir::Origin& origin, jird_fault fault,
                   std::initializer_list<std::string> culprits = {},
                   std::string_view expected = {}) {
    return fail(sites.site(piece, origin, fault, expected, declarations), culprits);
  }
  // Bit i of `registers` says that ri holds something, and the bits after them say so of f0 to f3.
  static std::string jump(std::string_view target, uint32_t registers);

  // For a debugger and the profiler: what is written next is code for this place.
  void start_block(const vm::Segment& segment);
  void move_to(const ir::Origin& origin);
  void move_to_ending(const vm::Ending& ending, bool goes_back);
  // Takes a sample if one is due, as it may be after an allocation.
  void probe();
  // An expression that calls the body of a primitive, and lets the profiler see that.
  std::string profiled(const ir::Inst& primitive, std::string call);

  // `segment` is none for code that is not one.
  std::string finish(std::string_view name, vm::SegmentId segment = {});

  const ir::Program& program;
  const vm::Code& code;
  Statics& statics;
  Sites& sites;
  Declarations& declarations;
  const ir::FunctionId function;
  const PieceId piece;
  std::string series;  // what the labels of the current segment's blocks start with

 private:
  std::string mark_statement(const vm::Mark& mark);
  void note_line(const ir::Origin& origin);

  std::unordered_map<ir::ValueId, size_t> locals_;
  std::string variables_ = " jird_value word; double real;";  // the results of specials
  std::string body_;
  std::string line_directive_;
  std::optional<vm::Marker> marker_;
  size_t fewest_culprits_ = SIZE_MAX;
};

}  // namespace jird::c
