#include "backend/c/statics.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cstring>
#include <iterator>

#include "backend/c/text.h"
#include "middle/analysis.h"
#include "runtime/heap/heap.h"
#include "runtime/symbols.h"
#include "runtime/text/string.h"

namespace jird::c {
namespace {

using ir::FunctionId;
using ir::ValueId;

std::string literal(Value word) { return fmt::format("{:#x}", word); }

bool is_unique(Value value) { return jird_is_symbolic(value) && is_interned(value); }

bool holds_bytes(Value object) {
  return jird_is_object(object) && jird_kind_of(object) > JIRD_STRING;
}

std::span<const Value> words_of(Value object) {
  const Value* words = JIRD_WORDS(object, object & 7);
  return {words, jird_is_pair(object) ? 2 : object_words(words[0])};
}

// The padding is zeroed, so that the same source gives the same C.
void append_bytes(Value object, AssemblySection& out) {
  out.add_word(literal(words_of(object)[0]));
  for (size_t at = 0, size = jird_length_of(object); at < size; at += sizeof(Value)) {
    Value word = 0;
    std::memcpy(&word, jird_bytes(object) + at, std::min(sizeof word, size - at));
    out.add_word(literal(word));
  }
}

// Of the first few objects that a constant leads to.
uint32_t hash_start(Value constant) {
  constexpr size_t kHashedWords = 24;
  std::string bytes;
  std::vector<Value> words{constant};
  for (size_t next = 0; next < std::min(words.size(), kHashedWords); ++next) {
    const Value word = words[next];
    if (!jird_is_pointer(word)) {
      bytes += literal(word);
    } else if (holds_bytes(word)) {
      bytes.append(reinterpret_cast<const char*>(jird_bytes(word)), jird_length_of(word));
    } else {
      const std::span<const Value> fields = words_of(word);
      std::ranges::copy(fields.first(std::min(fields.size(), kHashedWords)),
                        std::back_inserter(words));
    }
  }
  return static_cast<uint32_t>(hash_text(bytes));
}

std::string declare_array(const std::string& name, Declarations& declarations) {
  declarations.insert(fmt::format("extern jird_value {}[];", name));
  return name;
}

}  // namespace

Statics::Statics(const ir::Program& program, const vm::Code& code, const SourceMap& sources,
                 const UnitOptions* unit)
    : program_(program),
      code_(code),
      unit_(unit),
      tag_(unit != nullptr ? unit->tag + "Zu" : ""),
      pieces_(program, code, sources, tag_),
      uses_(ir::count_uses(program)),
      constant_counts_(pieces_.size()),
      global_names_(program.globals.size()) {}

std::string Statics::code(vm::SegmentId segment, Declarations& declarations) const {
  const Piece& piece = pieces_[pieces_.of(segment)];
  std::string name = fmt::format("p{}_{}", segment.index - piece.first.index, piece.name);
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
    name = unique_("q_" + name_of(home));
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

std::pair<std::string_view, size_t> Statics::locate(Value pointer) {
  if (is_unique(pointer) && !addresses_.contains(pointer)) define_symbol(pointer);
  const Address& address = addresses_.at(pointer);
  return {address.array, address.word * sizeof(Value) + (pointer & 7)};
}

std::string Statics::word(Value value, Declarations& declarations) {
  if (!jird_is_pointer(value)) return literal(value) + "ul";
  const auto [array, offset] = locate(value);
  return fmt::format("((jird_value){} + {})", declare_array(std::string(array), declarations),
                     offset);
}

std::string Statics::assembly_word(Value value) {
  if (!jird_is_pointer(value)) return literal(value);
  const auto [array, offset] = locate(value);
  return fmt::format("{}+{}", array, offset);
}

// The symbol, its name and the name's characters, in one array that nothing writes to.
void Statics::define_symbol(Value symbol) {
  const Value string = symbol_name(symbol);
  const std::string name = (jird_kind_of(symbol) == JIRD_SYMBOL ? "y_" : "w_") + tag_ +
                           identifier(string_to_utf8(string));
  const std::span<const Value> own = words_of(symbol);
  addresses_[symbol] = {array_names_.emplace_back(name), 0};
  const auto inside = [&](size_t word) {
    return fmt::format("{}+{}", name, word * sizeof(Value) + JIRD_TAG_OBJECT);
  };
  data_.add_array(name, std::array{literal(own[0]), inside(own.size()), literal(own[2]),
                                   literal(words_of(string)[0]), inside(own.size() + 2)});
  append_bytes(jird_fields(string)[0], data_);
  symbols_.push_back(inside(0));
}

// Everything new that `root` reaches goes in two arrays: one that the collector reads, and one of
// raw bytes, which it must not.
void Statics::define_constant(Value root, const std::string& name) {
  const std::string_view own_name = array_names_.emplace_back(name);
  const std::string_view bytes_name = array_names_.emplace_back('b' + name);
  data_.start_array(bytes_name);
  std::vector<Value> objects;
  size_t size = 0;
  for (std::vector<Value> pending{root}; !pending.empty();) {
    const Value object = pending.back();
    pending.pop_back();
    if (!jird_is_pointer(object) || is_unique(object) || addresses_.contains(object)) continue;
    if (holds_bytes(object)) {
      addresses_[object] = {bytes_name, data_.word_count()};
      append_bytes(object, data_);
      continue;
    }
    addresses_[object] = {own_name, size};
    objects.push_back(object);
    size += words_of(object).size();
    pending.insert(pending.end(), words_of(object).begin(), words_of(object).end());
  }
  roots_.start_array(name);
  for (const Value object : objects) {
    for (const Value field : words_of(object)) roots_.add_word(assembly_word(field));
  }
}

void Statics::define_closure(ValueId value, const std::string& name) {
  closures_[value] = name;
  std::vector<std::string> words = closure_words(program_[value], declarations_, [&](ValueId arg) {
    return constant(arg, pieces_.of(program_.main), declarations_);
  });
  words.insert(words.begin(), literal(JIRD_HEADER(JIRD_PROCEDURE, words.size())));
  define_array("", name, words);
}

std::string Statics::floating(ValueId value, PieceId user, Declarations& declarations) {
  const std::optional<Value> symbol = program_.constant_value(value);
  if (unit_ == nullptr || !symbol || !is_unique(*symbol))
    return constant(value, user, declarations);
  const std::string own = word(*symbol, declarations_);
  const std::string slot = 'z' + std::string(addresses_.at(*symbol).array);
  if (symbol_slots_.insert(slot).second) define_array("JIRD_MUTABLE ", slot, {own});
  return declare_array(slot, declarations) + "[0]";
}

// One that is mentioned in several places is not named after the first, which may change.
std::string Statics::name_constant(ValueId value, PieceId user) {
  const Value constant = *program_.constant_value(value);
  if (jird_is_kind(constant, JIRD_RECORD_TYPE)) {
    return unique_("t_" + tag_ + identifier(string_to_utf8(symbol_name(jird_fields(constant)[0]))));
  }
  if (uses_[value] > 1) return unique_(fmt::format("h_{}{:x}", tag_, hash_start(constant)));
  return fmt::format("k{}_{}", constant_counts_[user]++, pieces_[user].name);
}

std::string Statics::constant(ValueId value, PieceId user, Declarations& declarations) {
  if (const auto constant = program_.constant_value(value)) {
    if (jird_is_pointer(*constant) && !is_unique(*constant) && !addresses_.contains(*constant)) {
      define_constant(*constant, name_constant(value, user));
    }
    return word(*constant, declarations);
  }
  if (!closures_.contains(value)) {
    const ir::Inst& inst = program_[value];
    const FunctionId last_clause =
        inst.args.empty() ? FunctionId() : program_[inst.args.back()].function;
    define_closure(value, inst.op == ir::Op::Lambda
                              ? "c_" + name_of(inst.function)
                              : "d_" + (last_clause ? name_of(last_clause) : unique_(tag_)));
  }
  return fmt::format("((jird_value){} + JIRD_TAG_PROCEDURE)",
                     declare_array(closures_[value], declarations));
}

bool Statics::is_imported(ir::GlobalId global) const {
  const ast::Variable* variable = program_.globals[global].shared;
  return variable != nullptr && std::ranges::count(unit_->modules, variable->module) == 0;
}

std::string Statics::name_global(ir::GlobalId global) {
  return global_names_[global] = unique_("g_" + tag_ + identifier(program_.globals[global].name));
}

void Statics::preset(ir::GlobalId global, ValueId value) {
  define_array("JIRD_MUTABLE ", name_global(global),
               {constant(value, pieces_.of(program_.main), declarations_)});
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

std::string Statics::symbol_table() {
  if (symbols_.empty()) return "0, 0";
  data_.add_array("all_symbols", symbols_);
  return fmt::format("{}, {}", declare_array("all_symbols", declarations_), symbols_.size());
}

std::string Statics::definitions(Declarations declarations) {
  declarations.merge(declarations_);
  std::string text;
  for (const std::string& declaration : declarations) text += declaration + '\n';
  roots_.move_to(text);
  data_.move_to(text);
  return std::move(text) + definitions_;
}

}  // namespace jird::c
