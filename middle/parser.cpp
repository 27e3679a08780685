#include "middle/parser.h"

#include <algorithm>
#include <fstream>
#include <map>
#include <set>
#include <sstream>

#include "frontend/reader.h"
#include "middle/printer.h"
#include "middle/type.h"
#include "middle/verifier.h"
#include "runtime/classes/record_type.h"

namespace jird::ir {
namespace {

constexpr SourceError<std::string> kUnreadable{"ir-unreadable", "cannot read {}"};
constexpr SourceError<std::string> kExpected{"ir-syntax", "expected {}"};
constexpr SourceError<std::string> kIllFormed{"ir-ill-formed", "ill-formed IR: {}"};

struct Mistake {
  Span span;
  std::string expected;
};

class Parser {
 public:
  Parser(SyntaxStore& store, std::vector<Syntax*> tokens, Program& program)
      : store_(store), tokens_(std::move(tokens)), program_(program) {}

  void run() {
    program_.closures_converted = accept("closed");
    while (next_ < tokens_.size() || !program_.main) {
      if (accept("global")) {
        const std::string name = word("a global");
        globals_[name] = program_.globals.add({name.substr(1)});
      } else if (accept("record-type")) {
        const std::string name = word("a record type");
        Vm* vm = program_.datums.vm();
        values_[name] = program_.constant(
            make_record_type(vm, intern(vm, name.substr(1)), datum(take("fields"))));
      } else {
        require(accept("fn"), "`fn`");
        parse_function();
      }
    }
    for (const auto& [name, function] : functions_) {
      if (!program_[function].entry)
        throw Mistake{tokens_.back()->span(), "a definition of " + name};
    }
    program_[program_[program_.main].value].floats = true;
    program_.refresh();
  }

 private:
  void require(bool holds, std::string_view expected) const {
    if (holds) return;
    throw Mistake{tokens_.empty() ? Span() : tokens_[std::min(blamed_, tokens_.size() - 1)]->span(),
                  std::string(expected)};
  }

  template <typename T>
  T required(std::optional<T> found, std::string_view expected) const {
    require(found.has_value(), expected);
    return found.value_or(T());
  }

  Syntax* take(std::string_view expected) {
    blamed_ = next_;
    require(next_ < tokens_.size(), expected);
    return tokens_[next_++];
  }

  bool accept(std::string_view spelling) {
    blamed_ = next_;
    const bool found = next_ < tokens_.size() && store_.is_spelled(tokens_[next_], spelling);
    next_ += found ? 1 : 0;
    return found;
  }

  std::string spelling(const Syntax* token, std::string_view expected) const {
    require(token->is_identifier(), expected);
    return store_.spelling(token->name());
  }
  std::string word(std::string_view expected) { return spelling(take(expected), expected); }

  std::vector<Syntax*> list() {
    Syntax* token = take("a list");
    require(token->is_list(), "a list");
    return token->items();
  }

  Value datum(Syntax* token) {
    size_t fuel = SIZE_MAX;
    return store_.to_value(token, fuel);
  }

  FunctionId function_named(const std::string& name) {
    require(name.starts_with('$'), "a function");
    FunctionId& function = functions_[name];
    if (!function) {
      function = program_.add_function({.name = name.substr(1), .home = name.substr(1)});
      program_[program_[function].value].floats = true;
    }
    return function;
  }

  BlockId block_named(const std::string& name) {
    BlockId& block = blocks_[name];
    return block ? block : block = program_.add_block();
  }

  // A value may be used before it is defined; the verifier says where that is allowed.
  ValueId value_named(const std::string& name) {
    ValueId& value = values_[name];
    require(value || name.starts_with('%'), "a value");
    return value ? value : value = program_.insts.add({.op = Op::Param});
  }

  ValueId operand(Syntax* token) {
    if (store_.starts_with(token, "case-lambda")) {
      return program_.insts.add({.op = Op::CaseLambda,
                                 .args = operands(token->cdr()->items()),
                                 .floats = true,
                                 .type = types::Procedure});
    }
    if (store_.starts_with(token, "quote") && token->length() == 2)
      return program_.constant(datum(token->cdr()->car()));
    if (!token->is_identifier()) return program_.constant(datum(token));
    const std::string name = spelling(token, "a value");
    if (name == "void") return program_.constant(JIRD_VOID);
    if (name == "eof") return program_.constant(JIRD_EOF);
    if (name == "undefined") return program_.constant(JIRD_UNDEFINED);
    return name.starts_with('$') ? program_[function_named(name)].value : value_named(name);
  }

  std::vector<ValueId> operands(const std::vector<Syntax*>& tokens) {
    std::vector<ValueId> values;
    values.reserve(tokens.size());
    for (Syntax* token : tokens) values.push_back(operand(token));
    return values;
  }

  template <size_t N>
  static std::optional<uint8_t> position(const std::array<std::string_view, N>& names,
                                         std::string_view name) {
    const auto* found = std::ranges::find(names, name);
    return found == names.end() ? std::nullopt
                                : std::optional(static_cast<uint8_t>(found - names.begin()));
  }

  Inst parse_operation(const std::string& name) {
    Inst inst{
        .op = static_cast<Op>(position(kOpNames, name).value_or(static_cast<uint8_t>(Op::Prim)))};
    if (inst.op == Op::Prim) inst.prim = required(find_prim(name), "an instruction");
    if (inst.op == Op::Lambda || inst.op == Op::HasCode)
      inst.function = function_named(word("a function"));
    if (inst.op == Op::Captured) inst.index = jird_fixnum_value(datum(take("a position")));
    if (inst.op == Op::Test || inst.op == Op::CheckType)
      inst.tested = required(parse_type_name(word("a type")), "a type");
    if (inst.op == Op::GlobalRef || inst.op == Op::GlobalSet) {
      inst.global = globals_[word("a global")];
      require(static_cast<bool>(inst.global), "a declared global");
    }
    if (inst.op == Op::Prim) inst.type = prim_info(inst.prim).result & types::Any;
    if (inst.makes_procedure()) inst.type = types::Procedure;
    inst.args = operands(list());
    return inst;
  }

  Exit parse_exit(ExitKind kind) {
    Exit exit{.kind = kind};
    if (kind == ExitKind::CallDirect) exit.callee = function_named(word("a function"));
    if (kind == ExitKind::CallControl)
      exit.control = required(find_prim(word("a primitive")), "a primitive");
    exit.args = operands(list());
    if (kind == ExitKind::Jump || kind == ExitKind::Branch || (exit.is_call() && accept("->"))) {
      exit.target = block_named(word("a block"));
    }
    if (kind == ExitKind::Branch) exit.otherwise = block_named(word("a block"));
    return exit;
  }

  void parse_code(BlockId block) {
    while (true) {
      const std::string first = word("an instruction");
      if (const auto kind = position(kExitNames, first)) {
        Exit exit = parse_exit(static_cast<ExitKind>(*kind));
        program_[block].exit = std::move(exit);
        return;
      }
      const bool is_named = accept("=");
      Inst inst = parse_operation(is_named ? word("an instruction") : first);
      const ValueId id = is_named ? value_named(first) : program_.insts.add({.op = Op::Param});
      if (inst.op == Op::Lambda) program_[inst.function].value = id;
      program_[id] = std::move(inst);
      program_[block].insts.push_back(id);
    }
  }

  void parse_params(BlockId block) {
    std::vector<ValueId> params = operands(list());
    program_[block].params = std::move(params);
  }

  void parse_function() {
    const FunctionId function = function_named(word("a function"));
    require(!program_[function].entry, "a function that is not defined yet");
    if (!program_.main) program_.main = function;
    blocks_.clear();
    BlockId block = program_[function].entry = block_named("b0");
    parse_params(block);
    program_[function].has_rest = accept("rest");
    program_[function].takes_self = accept("self");
    program_[function].escapes = accept("escapes");
    std::set<BlockId> defined{block};
    for (parse_code(block); !accept("end"); parse_code(block)) {
      block = block_named(word("a block or `end`"));
      require(defined.insert(block).second, "a block that is not defined yet");
      parse_params(block);
    }
    for (const auto& [name, named] : blocks_)
      require(defined.contains(named), "a definition of " + name);
  }

  SyntaxStore& store_;
  std::vector<Syntax*> tokens_;
  size_t next_ = 0;
  size_t blamed_ = 0;
  Program& program_;
  std::map<std::string, FunctionId> functions_;
  std::map<std::string, GlobalId> globals_;
  std::map<std::string, ValueId> values_;
  std::map<std::string, BlockId> blocks_;
};

}  // namespace

void parse(const SourceFile& file, Diagnostics& diagnostics, Program& program) {
  SyntaxStore store(program.datums);
  auto tokens = read_syntax(file, false, program.datums.vm(), store, diagnostics);
  if (!tokens) return;
  try {
    Parser(store, std::move(*tokens), program).run();
    if (const auto problem = verify(program)) diagnostics.report(kIllFormed, {}, *problem);
  } catch (const Mistake& mistake) {
    diagnostics.report(kExpected, mistake.span, mistake.expected);
  }
}

void parse(const std::filesystem::path& path, SourceMap& sources, Diagnostics& diagnostics,
           Program& program) {
  const std::ifstream stream(path);
  if (!stream) {
    diagnostics.report(kUnreadable, {}, path.string());
    return;
  }
  parse(sources.add(path.string(), (std::ostringstream() << stream.rdbuf()).str(), false),
        diagnostics, program);
}

}  // namespace jird::ir
