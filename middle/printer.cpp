#include "middle/printer.h"

#include <fmt/core.h>

#include <unordered_map>

#include "middle/type.h"
#include "runtime/io/printer.h"

namespace jird::ir {
namespace {

class Printer {
 public:
  explicit Printer(const Program& program) : program_(program) {}

  std::string run() {
    for (const FunctionId function : program_.live) name_of(function);
    for (const FunctionId function : program_.live) print_function(function);
    return (program_.closures_converted ? "closed\n" : "") + heading_ + text_;
  }

 private:
  [[nodiscard]] std::string write(Value value) const {
    return print_to_string(program_.datums.vm(), value, PrintStyle::Write);
  }

  std::string unique_name(char sigil, const std::string& name) {
    std::string unique = sigil + (name.empty() ? "lambda" : name);
    for (const std::string stem = unique; !names_.try_emplace(unique, 1).second;)
      unique = fmt::format("{}.{}", stem, ++names_[stem]);
    return write(intern(program_.datums.vm(), unique));
  }

  const std::string& name_of(FunctionId function) {
    std::string& name = functions_[function];
    if (name.empty()) name = unique_name('$', program_[function].name);
    return name;
  }

  const std::string& name_of(GlobalId global) {
    std::string& name = globals_[global];
    if (name.empty())
      heading_ +=
          fmt::format("global {}\n", name = unique_name('!', program_.globals[global].name));
    return name;
  }

  std::string name_of(BlockId block) { return fmt::format("b{}", blocks_.at(block)); }

  std::string floating(ValueId id) {
    const Inst& inst = program_[id];
    if (inst.op == Op::Lambda) return name_of(inst.function);
    if (inst.op == Op::CaseLambda) return "(case-lambda " + operands(inst.args).substr(1);
    const Value value = program_.datums[inst.datum];
    if (value == JIRD_VOID) return "void";
    if (value == JIRD_EOF) return "eof";
    if (value == JIRD_UNDEFINED) return "undefined";
    if (!jird_is_kind(value, JIRD_RECORD_TYPE)) {
      return ((inst.type & (types::Symbol | types::List)) != 0 ? "'" : "") + write(value);
    }
    std::string& name = record_types_[id];
    if (name.empty()) {
      name = unique_name(
          '&', print_to_string(program_.datums.vm(), jird_fields(value)[0], PrintStyle::Display));
      heading_ += fmt::format("record-type {} {}\n", name, write(jird_fields(value)[1]));
    }
    return name;
  }

  std::string operand(ValueId id) {
    return program_[id].floats
               ? floating(id)
               : fmt::format("%{}", values_.try_emplace(id, values_.size()).first->second);
  }

  std::string operands(const std::vector<ValueId>& ids) {
    std::string text;
    for (const ValueId id : ids) text += (text.empty() ? "" : " ") + operand(id);
    return '(' + text + ')';
  }

  [[nodiscard]] std::string types_of(const std::vector<ValueId>& ids) const {
    std::string text;
    bool tells = false;
    for (const ValueId id : ids) {
      text += ' ' + type_name(program_[id].type);
      tells |= program_[id].type != types::Any;
    }
    return tells ? " ;" + text : "";
  }

  std::string operation(const Inst& inst) {
    const std::string_view name = kOpNames[static_cast<size_t>(inst.op)];
    switch (inst.op) {
      case Op::Prim:
        return std::string(prim_info(inst.prim).name);
      case Op::Lambda:
      case Op::HasCode:
        return fmt::format("{} {}", name, name_of(inst.function));
      case Op::Captured:
        return fmt::format("{} {}", name, inst.index);
      case Op::Test:
      case Op::CheckType:
        return fmt::format("{} {}", name, type_name(inst.tested));
      case Op::GlobalRef:
      case Op::GlobalSet:
        return fmt::format("{} {}", name, name_of(inst.global));
      default:
        return std::string(name);
    }
  }

  void print_inst(ValueId id) {
    const Inst& inst = program_[id];
    const bool has_value = !inst.is_check() && inst.op != Op::GlobalSet;
    text_ += has_value ? "  " + operand(id) + " = " : "  ";
    text_ += operation(inst);
    text_ += operands(inst.args) + '\n';
  }

  void print_exit(const Exit& exit) {
    text_.append("  ").append(kExitNames[static_cast<size_t>(exit.kind)]);
    if (exit.kind == ExitKind::CallDirect) text_ += ' ' + name_of(exit.callee);
    if (exit.kind == ExitKind::CallControl) text_.append(" ").append(prim_info(exit.control).name);
    text_ += operands(exit.args);
    if (exit.is_call() && exit.target) text_ += " ->";
    exit.for_each_successor([&](BlockId next) { text_ += ' ' + name_of(next); });
    text_ += '\n';
  }

  void print_function(FunctionId id) {
    const Function& function = program_[id];
    blocks_.clear();
    for (const BlockId block : function.blocks) blocks_.emplace(block, blocks_.size());
    const std::string params = operands(program_.params(id));
    text_ += fmt::format("\nfn {}{}{}{}{}{}\n", name_of(id), params,
                         function.has_rest ? " rest" : "", function.takes_self ? " self" : "",
                         function.escapes ? " escapes" : "", types_of(program_.params(id)));
    for (const BlockId block : function.blocks) {
      const std::vector<ValueId>& block_params = program_[block].params;
      if (block != function.entry) {
        text_ +=
            fmt::format("{}{}{}\n", name_of(block), operands(block_params), types_of(block_params));
      }
      for (const ValueId inst : program_[block].insts) print_inst(inst);
      print_exit(program_[block].exit);
    }
    text_ += "end\n";
  }

  const Program& program_;
  std::string heading_;
  std::string text_;
  std::unordered_map<std::string, uint32_t> names_;
  std::unordered_map<FunctionId, std::string> functions_;
  std::unordered_map<GlobalId, std::string> globals_;
  std::unordered_map<ValueId, std::string> record_types_;
  std::unordered_map<ValueId, size_t> values_;
  std::unordered_map<BlockId, size_t> blocks_;
};

}  // namespace

std::string print(const Program& program) { return Printer(program).run(); }

}  // namespace jird::ir
