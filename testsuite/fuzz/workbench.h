// A frontend that runs no Scheme. Its library is in ./stdlib, and that one's interfaces in
// ./modules.
#pragma once

#include <deque>
#include <optional>
#include <string>
#include <string_view>

#include "frontend/frontend.h"
#include "middle/checker.h"

namespace jird::fuzz {

class Workbench final : private Runner {
 public:
  // For one input. It has forgotten the modules of earlier ones, but keeps the prelude.
  static Workbench& next();
  Workbench();

  // These two give null after an error. The text is R7RS if it starts as that does.
  Module* expand(std::string_view text);
  Module* load(std::string_view content);
  // The content of its interface, if it can have one.
  std::optional<std::string> save(Module& module);
  // Reads every part of a module, and describes those that an interface keeps as they are.
  std::optional<std::string> outline(Module& module);

  // Of the module that was loaded last, for an `import`.
  [[nodiscard]] std::string loaded_id() const;
  // Of the last of the calls above.
  [[nodiscard]] const std::string& messages() const { return messages_; }

 private:
  Value compile(Module& module, ast::Node* result) override;
  void collect_messages(bool succeeded);

  Machine machine_;
  SourceMap sources_;
  Datums datums_{machine_.vm()};
  Diagnostics diagnostics_{sources_};
  ModuleChecker checker_;
  std::deque<std::string> embedded_;
  Frontend frontend_;
  std::string messages_;
};

}  // namespace jird::fuzz
