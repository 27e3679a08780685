#include "testsuite/fuzz/outline.h"

#include <fmt/format.h>

#include <algorithm>
#include <optional>
#include <set>
#include <vector>

#include "frontend/interface/interface.h"
#include "frontend/types/type_table.h"
#include "runtime/io/printer.h"

namespace jird::fuzz {
namespace {

class Outliner {
 public:
  Outliner(Expander& x, Module& file_module) : x_(x), file_module_(file_module) {}

  std::string run() {
    reach(file_module_);
    for (size_t i = 0; i < modules_.size(); ++i) visit(*modules_[i]);
    return fmt::format("{}", fmt::join(lines_, "\n"));
  }

 private:
  static constexpr size_t kLongestConstant = 200;

  void reach(Module& module) {
    if (&interface::file_module_of(module) != &file_module_) return;
    for (Module* phase : module.phases()) {
      if (std::ranges::count(modules_, phase) == 0) modules_.push_back(phase);
    }
  }

  void visit(Module& module) {
    const auto add = [&](std::string_view part, const std::string& text) {
      lines_.insert(fmt::format("{} {} {} {}", module.id, module.phase, part, text));
    };
    for (Module* imported : module.imported_modules()) reach(*imported);
    // Reading one binding may add another.
    for (const auto& [name, binding] : std::unordered_map(module.bindings())) {
      if (!binding.is_imported) add("binds", x_.store.spelling(name) + describe(binding.meaning));
    }
    for (const Export& item : module.exports()) {
      const bool is_found = module.find_export(item.name) != nullptr;
      add("exports", fmt::format("{} {} {}{}", item.phase, is_found, x_.store.spelling(item.name),
                                 describe(item.meaning)));
    }
    for (const ast::Variable* variable : module.defined_variables()) {
      add("defines", variable->name);
      print(variable->sig);
      print(module.facts(variable->index));
    }
    for (size_t i = 0; i < module.step_count(); ++i) {
      std::string text = std::to_string(i);
      describe(*module.step(i).value, text);
      add("step", text);
    }
    for (size_t i = 0; i < module.syntax_constant_count(); ++i) {
      x_.store.describe(module.syntax_constant(i));
    }
  }

  std::string describe(const Meaning& meaning) {
    if (const auto* nested = std::get_if<Module*>(&meaning)) reach(**nested);
    if (const auto* macro = std::get_if<const Macro*>(&meaning)) {
      if (Syntax* source = (*macro)->recipe().source) x_.store.describe(source);
    }
    return fmt::format(" as {}", meaning.index());
  }

  void describe(const ast::Node& node, std::string& text) {
    text += fmt::format(" ({}", node.form.index());
    if (const auto* constant = std::get_if<ast::Constant>(&node.form)) {
      text += ' ' + print_to_string(x_.datums.vm(), x_.datums[constant->datum], PrintStyle::Write,
                                    kLongestConstant);
    } else if (const auto* reference = std::get_if<ast::Reference>(&node.form)) {
      text += ' ' + reference->variable->name;
    } else if (const auto* primitive = std::get_if<ast::Primitive>(&node.form)) {
      text.append(" ").append(prim_info(primitive->prim).name);
    }
    ast::for_each_part(node, [&](const ast::Node& part) { describe(part, text); });
    text += ')';
  }

  void print(std::optional<TypeId> type) {
    if (type) x_.datums.types().print(*type);
  }

  void print(const ast::Facts& facts) {
    print(facts.type.base);
    print(facts.summary.type);
    for (const ast::Signature& signature : facts.signatures) print(signature.result.base);
  }

  Expander& x_;
  Module& file_module_;
  std::vector<Module*> modules_;
  std::multiset<std::string> lines_;
};

}  // namespace

std::string outline_of(Expander& x, Module& file_module) { return Outliner(x, file_module).run(); }

}  // namespace jird::fuzz
