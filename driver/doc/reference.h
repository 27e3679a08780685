// Finds the definition of what a module exports, and makes its entry.
#pragma once

#include <string>
#include <string_view>
#include <unordered_map>
#include <unordered_set>
#include <vector>

#include "driver/doc/entry.h"
#include "frontend/expand/expander.h"

namespace jird::doc {

// The modules must have been expanded from source, since interface files keep no places of jird's
// own. It reads each once more, and expands its macros only until a definition shows.
class Reference {
 public:
  explicit Reference(Expander& x) : x_(x) {}

  Entry describe(const Export& item);
  // The comment that starts its file.
  std::string introduction(Module& module);

 private:
  // Whatever tells one variable or macro from another.
  using Key = const void*;

  Entry describe(Meaning meaning);
  void read(Module& home);
  // `around` has the macro uses that led to the form.
  void visit(Syntax* form, std::vector<Span> around);
  const CoreForm* expand_head(Syntax*& form, std::vector<Span>& around);
  void add_definition(std::string_view word, Syntax* operands, std::vector<Span> around);
  void add_value(Syntax* value, Entry& entry);
  void add_class(Syntax* name, const std::string& comment);
  void add_method(Syntax* operands, const std::string& comment);
  void keep(std::vector<Entry> entries);

  Expander& x_;
  std::unordered_set<const Module*> read_;
  std::unordered_map<Key, Entry> entries_;
  // By class. A class is described again once its constructor method has been seen.
  std::unordered_map<Key, std::string> class_comments_;
  std::unordered_map<Key, Entry> initializers_;
};

}  // namespace jird::doc
