// The source file that is explained, and what its text says of the program.
#pragma once

#include <map>
#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "middle/explain/check_report.h"
#include "middle/ir.h"
#include "middle/linker.h"

namespace jird::ir {

// The values that unknown code may get hold of, as one expression: what a module exports and, if
// that is more than `main`, the constructors of the program's classes.
ast::Node* exposed_values(Module& module, ast::Store& store, Datums& datums);

// An exported `main` is then like any other export.
void drop_call_of_main(Module& module, LinkedProgram& program);

class Subject {
 public:
  Subject(const SourceMap& sources, const SourceFile& file, const LinkedProgram& program);

  [[nodiscard]] bool contains(Span span) const { return span && &sources_.file_of(span) == &file_; }
  // The name of the definition that holds a place in a function.
  [[nodiscard]] std::string procedure_at(const Function& function, Span span) const;
  [[nodiscard]] bool is_in_entry(Span span) const { return entry_places_.contains(span.begin); }
  // "line 3", with the file if it is another.
  [[nodiscard]] std::string describe(Span span) const;

  // The calls that a `define-specialization` has replaced.
  [[nodiscard]] const std::vector<Specialization>& chosen_specializations() const {
    return chosen_;
  }

  void note_value(const ast::Node& node, ValueId value);
  // What the source calls a value at or near a place. Empty if it has no short name.
  [[nodiscard]] std::string name_of(ValueId value, Span place) const;

 private:
  struct Definition {
    Span span;
    std::string name;
  };

  void survey(const ast::Node& node, bool is_in_entry);

  const SourceMap& sources_;
  const SourceFile& file_;
  std::unordered_map<std::string, std::string> procedures_;  // by `Function::home`
  std::map<uint32_t, Definition> definitions_;               // by where each value begins
  std::unordered_set<uint32_t> entry_places_;
  std::vector<Specialization> chosen_;
  std::unordered_map<ValueId, std::map<uint32_t, std::string_view>> names_;  // by place
};

}  // namespace jird::ir
