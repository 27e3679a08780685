// Writes the C file of a module: its declarations, and a function for each `c-lambda` and
// `c-define`.
#pragma once

#include <map>
#include <string>
#include <vector>

#include "frontend/foreign/c_type.h"
#include "runtime/foreign/rows.h"

namespace jird {

struct CSignature {
  std::vector<CType> params;
  CType result;
};

// Text, and the `#line` directive that says where it was written.
struct CText {
  std::string place;
  std::string text;
};

std::string line_directive(std::string_view file, size_t line);

class CSource {
 public:
  // The names of its functions start with `prefix`.
  explicit CSource(std::string prefix) : prefix_(std::move(prefix)) {}

  // All declarations come before all definitions.
  void declare(const CText& text) { declarations_ += text.place + text.text + '\n'; }
  void define(const CText& text) { definitions_ += text.place + text.text + '\n'; }
  void initialize(const CText& text) { initialization_ += text.place + text.text + '\n'; }

  // `code` is the name of a function, or statements. The row is that of the procedure; or if it
  // `may_call_back`, that of a primitive which gives what `%call-foreign` needs to call it.
  ForeignRow add_procedure(const CSignature& signature, const CText& code, bool may_call_back);
  // The row is that of a primitive which takes the procedure to call.
  ForeignRow add_callback(const CSignature& signature, const CText& name, std::string_view scope);
  // The row that initializes it, with all the text.
  [[nodiscard]] ForeignRow finish(ForeignCode code) const;

 private:
  std::string next_name();
  std::string descriptor(const CType& type);
  std::string code_block(const CSignature& signature, const CText& code, bool unboxes);
  std::string callback_body(const CSignature& signature, const std::string& callback);

  std::string prefix_;
  size_t count_ = 0;
  std::string declarations_;
  std::string definitions_;
  std::string initialization_;
  std::map<std::string, std::string> descriptors_;  // gives the name for the contents
  std::string place_;                               // of what is being written
};

}  // namespace jird
