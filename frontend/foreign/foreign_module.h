// What the `begin-foreign` blocks of one module share.
#pragma once

#include <map>
#include <optional>
#include <string>

#include "frontend/expand/body.h"
#include "frontend/foreign/c_source.h"

namespace jird {

class ForeignModule {
 public:
  // That of the current module.
  static ForeignModule& of(Expander& x);
  explicit ForeignModule(Expander& x) : x_(x) {}

  // Makes the body start the module's C, unless it does already.
  void open(Body& body, Syntax* form);
  // Gives each name Gambit's meaning, whatever marks it had.
  Syntax* as_gambit(Syntax* syntax);

  // Names. A global name is one with its namespace, as in "app/main#name".
  void set_namespace(const std::string& name, const std::string& prefix);
  void set_default_namespace(const std::string& prefix) { default_prefix_ = prefix; }
  [[nodiscard]] std::string global_name(const std::string& name) const;
  // At the top level it may define a name again, and it serves any `extern`.
  void define(Body& body, Syntax* id, Body::Deferred value);
  void define_extern(Body& body, Syntax* id, const std::string& global);

  // C. These reject `where` unless a block is being expanded.
  CSource& source(const Syntax* where);
  ast::Node* procedure(const CSignature& signature, const CText& code, Syntax* where,
                       bool may_call_back);
  // Text that stands for the form.
  [[nodiscard]] CText text_at(const Syntax* where, std::string text) const;
  CText parse_code(Syntax* string);

  NamedCTypes types;
  ForeignCode code;  // but for its text
  // If so, any of its procedures may call back.
  bool has_callbacks = false;

 private:
  [[nodiscard]] std::string place_of(Span span) const;

  Expander& x_;
  const Mark* mark_ = nullptr;
  std::map<std::string, std::string> prefixes_;
  std::string default_prefix_;
  std::map<std::string, ast::Variable*> defined_;  // by global name
  std::multimap<std::string, Syntax*> externs_;    // likewise
  // Where each string was written, which `define-macro` forgets.
  std::map<std::string, Span> string_spans_;
  // A module has one C file, but an interactive top level one for each form.
  std::optional<CSource> source_;
  const Body* body_ = nullptr;
  size_t source_count_ = 0;
};

}  // namespace jird
