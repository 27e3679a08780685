#include "backend/c/statics.h"

#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "backend/c/text.h"
#include "runtime/heap/heap.h"
#include "runtime/text/string.h"

namespace jird::c {
namespace {

using ir::FunctionId;
using ir::ValueId;

std::string literal(Value word) { return fmt::format("{:#x}ul", word); }

bool is_unique(Value value) { return jird_is_symbolic(value) && is_interned(value); }

bool holds_bytes(Value object) {
  return jird_is_object(object) && jird_kind_of(object) > JIRD_STRING;
}

std::span<const Value> words_of(Value object) {
  const Value* words = JIRD_WORDS(object, object & 7);
  return {words, jird_is_pair(object) ? 2 : object_words(words[0])};
}

// The padding is zeroed, so that the same source gives the same C.
void append_bytes(Value object, std::vector<std::string>& out) {
  out.push_back(literal(words_of(object)[0]));
  for (size_t at = 0, size = jird_length_of(object); at < size; at += sizeof(Value)) {
    Value word = 0;
    std::memcpy(&word, jird_bytes(object) + at, std::min(sizeof word, size - at));
    out.push_back(literal(word));
  }
}

std::string declare_array(const std::string& name, Declarations& declarations) {
  declarations.insert(fmt::format("extern jird_value {}[];", name));
  return name;
}

// `Zn` is no escape, so a numbered name is no other text's.
std::string unique_name(std::string name, std::unordered_map<std::string, uint32_t>& counts) {
  const uint32_t earlier = counts[name]++;
  return earlier == 0 ? name : fmt::format("{}Zn{}", name, earlier);
}

}  // namespace

Statics::Statics(const ir::Program& program, const vm::Code& code, const UnitOptions* unit)
    : program_(program),
      code_(code),
      unit_(unit),
      tag_(unit != nullptr ? unit->tag + "Zu" : ""),
      names_(program.functions.size()),
      constant_counts_(program.functions.size()),
      global_names_(program.globals.size()) {
  for (const FunctionId id : program.live) {
    const ir::Function& function = program[id];
    const bool is_home = !function.name.empty() && function.home.ends_with(function.name);
    names_[id] = unique_name(
        tag_ + identifier(function.home) + (is_home ? "" : "__" + identifier(function.name)),
        name_counts_);
  }
}

std::string Statics::code(vm::SegmentId segment, Declarations& declarations) const {
  const FunctionId function = code_.segments[segment].function;
  std::string name = fmt::format("p{}_{}", segment.index - code_.procedures[function].first.index,
                                 names_[function]);
  declarations.insert(fmt::format("jird_code {};", name));
  return name;
}

std::string Statics::frame(vm::SegmentId segment, Declarations& declarations) const {
  std::string name = 'f' + code(segment, declarations);
  declarations.insert(fmt::format("extern const jird_frame {};", name));
  return name;
}

std::string Statics::chooser(const ir::Inst& inst, Declarations& declarations) {
  std::vector<uint32_t> key;
  for (const ValueId clause : std::span(inst.args).subspan(1))
    key.push_back(program_[clause].function.index);
  if (key.empty()) return "jird_choose_clause";
  std::string& name = chooser_names_[key];
  if (name.empty()) {
    const FunctionId home{key.back()};
    name = unique_name("q_" + names_[home], name_counts_);
    Chooser& added = choosers_.emplace_back(Chooser{name, home, {}});
    const std::vector<ValueId> contents = vm::closure_contents(program_, inst);
    for (const ValueId clause : std::span(contents).subspan(1))
      added.clauses.push_back(clause ? program_[clause].function : FunctionId());
  }
  declarations.insert(fmt::format("jird_code {};", name));
  return name;
}

void Statics::define_array(std::string_view prefix, const std::string& name,
                           const std::vector<std::string>& words) {
  if (words.empty()) return;
  definitions_ += fmt::format("{}jird_value {}[] = {{", prefix, name);
  for (size_t i = 0; i < words.size(); ++i)
    definitions_.append(i % 4 == 0 ? "\n  " : " ").append(words[i]) += ',';
  definitions_ += "\n};\n";
}

std::string Statics::word(Value value, Declarations& declarations) {
  if (!jird_is_pointer(value)) return literal(value);
  if (is_unique(value) && !addresses_.contains(value)) define_symbol(value);
  const Address& address = addresses_.at(value);
  return fmt::format("((jird_value){} + {})", declare_array(address.array, declarations),
                     address.word * sizeof(Value) + (value & 7));
}

// The symbol, its name and the name's characters, in one array that nothing writes to.
void Statics::define_symbol(Value symbol) {
  const Value string = symbol_name(symbol);
  const std::string name = (jird_kind_of(symbol) == JIRD_SYMBOL ? "y_" : "w_") + tag_ +
                           identifier(string_to_utf8(string));
  const std::span<const Value> own = words_of(symbol);
  addresses_[symbol] = {name, 0};
  const auto inside = [&](size_t word) {
    return fmt::format("(jird_value){} + {}", name, word * sizeof(Value) + JIRD_TAG_OBJECT);
  };
  std::vector<std::string> words{literal(own[0]), inside(own.size()), literal(own[2]),
                                 literal(words_of(string)[0]), inside(own.size() + 2)};
  append_bytes(jird_fields(string)[0], words);
  define_array("", name, words);
  symbols_.push_back(word(symbol, declarations_));
}

// Everything new that `root` reaches goes in two arrays: one that the collector reads, and one of
// raw bytes, which it must not.
void Statics::define_constant(Value root, const std::string& name) {
  const std::string bytes_name = 'b' + name;
  std::vector<Value> objects;
  std::vector<std::string> bytes;
  size_t size = 0;
  for (std::vector<Value> pending{root}; !pending.empty();) {
    const Value object = pending.back();
    pending.pop_back();
    if (!jird_is_pointer(object) || is_unique(object) || addresses_.contains(object)) continue;
    if (holds_bytes(object)) {
      addresses_[object] = {bytes_name, bytes.size()};
      append_bytes(object, bytes);
      continue;
    }
    addresses_[object] = {name, size};
    objects.push_back(object);
    size += words_of(object).size();
    pending.insert(pending.end(), words_of(object).begin(), words_of(object).end());
  }
  std::vector<std::string> words;
  for (const Value object : objects) {
    for (const Value field : words_of(object)) words.push_back(word(field, declarations_));
  }
  define_array("", bytes_name, bytes);
  define_array("JIRD_MUTABLE ", name, words);
}

void Statics::define_closure(ValueId value, const std::string& name) {
  closures_[value] = name;
  std::vector<std::string> words = closure_words(program_[value], declarations_, [&](ValueId arg) {
    return constant(arg, program_.main, declarations_);
  });
  words.insert(words.begin(), literal(JIRD_HEADER(JIRD_PROCEDURE, words.size())));
  define_array("", name, words);
}

std::string Statics::floating(ValueId value, FunctionId user, Declarations& declarations) {
  const std::optional<Value> symbol = program_.constant_value(value);
  if (unit_ == nullptr || !symbol || !is_unique(*symbol))
    return constant(value, user, declarations);
  const std::string own = word(*symbol, declarations_);
  const std::string slot = 'z' + addresses_.at(*symbol).array;
  if (symbol_slots_.insert(slot).second) define_array("JIRD_MUTABLE ", slot, {own});
  return declare_array(slot, declarations) + "[0]";
}

std::string Statics::constant(ValueId value, FunctionId user, Declarations& declarations) {
  if (const auto constant = program_.constant_value(value)) {
    if (jird_is_pointer(*constant) && !is_unique(*constant) && !addresses_.contains(*constant)) {
      // Many procedures mention a record type, so it is not named after the first.
      define_constant(
          *constant,
          jird_is_kind(*constant, JIRD_RECORD_TYPE)
              ? unique_name("t_" + tag_ +
                                identifier(string_to_utf8(symbol_name(jird_fields(*constant)[0]))),
                            name_counts_)
              : fmt::format("k{}_{}", constant_counts_[user]++, names_[user]));
    }
    return word(*constant, declarations);
  }
  if (!closures_.contains(value)) {
    const ir::Inst& inst = program_[value];
    const FunctionId last_clause =
        inst.args.empty() ? FunctionId() : program_[inst.args.back()].function;
    define_closure(
        value, inst.op == ir::Op::Lambda
                   ? "c_" + names_[inst.function]
                   : "d_" + (last_clause ? names_[last_clause] : unique_name(tag_, name_counts_)));
  }
  return fmt::format("((jird_value){} + JIRD_TAG_PROCEDURE)",
                     declare_array(closures_[value], declarations));
}

bool Statics::is_imported(ir::GlobalId global) const {
  const ast::Variable* variable = program_.globals[global].shared;
  return variable != nullptr && std::ranges::count(unit_->modules, variable->module) == 0;
}

std::string Statics::name_global(ir::GlobalId global) {
  return global_names_[global] =
             unique_name("g_" + tag_ + identifier(program_.globals[global].name), name_counts_);
}

void Statics::preset(ir::GlobalId global, ValueId value) {
  define_array("JIRD_MUTABLE ", name_global(global),
               {constant(value, program_.main, declarations_)});
}

std::string Statics::global(ir::GlobalId global, Declarations& declarations) {
  const std::string& name = global_names_[global];
  if (!is_imported(global)) {
    if (name.empty()) define_array("JIRD_MUTABLE ", name_global(global), {"JIRD_UNDEFINED"});
    return declare_array(name, declarations);
  }
  if (name.empty()) definitions_ += fmt::format("jird_value* {};\n", name_global(global));
  declarations.insert(fmt::format("extern jird_value* {};", name));
  return name;
}

std::string Statics::definitions(Declarations declarations) {
  declarations.merge(declarations_);
  std::string text;
  for (const std::string& declaration : declarations) text += declaration + '\n';
  return text + definitions_;
}

}  // namespace jird::c
