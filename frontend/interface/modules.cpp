// Modules, at each of their phases.
#include <algorithm>
#include <array>
#include <set>
#include <utility>

#include "frontend/interface/decoder.h"
#include "frontend/interface/encoder.h"
#include "frontend/libraries/libraries.h"

namespace jird::interface {
namespace {

// An import of at least this many names is saved as the module that they come from.
constexpr size_t kManyNames = 32;

constexpr std::array kTexts{&Module::id, &Module::name, &Module::name_space};
constexpr std::array kFlags{&Module::is_stdlib, &Module::is_gerbil, &Module::is_open,
                            &Module::is_interactive};

bool binds_all_of(const Module& module, const Module& imported) {
  const std::vector<Export>& exports = imported.exports();
  return exports.size() >= kManyNames && std::ranges::all_of(exports, [&](const Export& item) {
           return item.phase != 0 || module.find(item.name) != nullptr;
         });
}

}  // namespace

void Encoder::module(Module* module) {
  if (module == nullptr) {
    position(std::nullopt);
    return;
  }
  Module& home = module->home_phase();
  if (&file_module_of(home) == interface_.module) {
    position(place(&home, Table::Modules, interface_.modules, &Encoder::module_record));
  } else if (catalog_.positions.contains(&home)) {
    position(catalog_.positions.at(&home));
  } else {
    throw Unsaveable(fmt::format("it refers to {}, which it does not import", module->name));
  }
  phase(module->phase);
}

Module* Decoder::optional_module(ByteReader& in) {
  const std::optional<Position> home = position(in, &Interface::modules);
  if (!home) return nullptr;
  const auto [owner, index] = *home;
  if (owner->modules[index] == nullptr)
    owner->decoder->read_module(index, x_.libraries.new_module());
  return &owner->modules[index]->at_phase(phase(in));
}

Module& Decoder::module(ByteReader& in) {
  Module* found = optional_module(in);
  in.require(found != nullptr);
  return *found;
}

void Encoder::module_record(Module& home) {
  phase(home.phase);
  for (const auto text : kTexts) out_.text(home.*text);
  module(home.parent);
  const std::vector<Module*> phases = home.phases();
  out_.number(phases.size());
  phase_record(home);
  for (Module* each : phases) {
    if (each != &home) phase_record(*each);
  }
}

void Encoder::phase_record(Module& module) {
  phase(module.phase);
  for (const auto flag : kFlags) out_.number(module.*flag);
  this->module(module.prelude);

  const auto add_records = [&](Table table, size_t size, auto write) {
    out_.number(count(table));
    out_.number(size);
    for (size_t i = 0; i < size; ++i) add_record(table, [write, i] { write(i); });
  };
  Module* const self = &module;
  add_records(Table::Variables, module.variable_count(),
              [this, self](size_t i) { variable_record(*self->variable(i)); });
  for (uint32_t i = 0; i < module.variable_count(); ++i) {
    add_record(Table::Facts, [this, self, i] { facts_record(self->facts(i)); });
  }
  add_records(Table::Steps, module.step_count(),
              [this, self](size_t i) { step_record(self->step(i)); });
  add_records(Table::SyntaxConstants, module.syntax_constant_count(),
              [this, self](size_t i) { syntax(self->syntax_constant(i)); });

  std::vector<std::pair<Export, Binding>> exports;
  for (const Export& item : module.exports()) exports.emplace_back(item, Binding{item.meaning, {}});
  entries(exports);
  bindings(module);
  modules(module.imported_modules());
}

// Reading a module loads it, so the list is a text, which a reader can skip.
void Encoder::modules(const std::vector<Module*>& modules) {
  ByteWriter outer = std::exchange(out_, {});
  for (Module* each : modules) module(each);
  module(nullptr);
  std::swap(outer, out_);
  out_.text(outer.bytes);
}

// The entries, and then the imports that stand for the rest.
void Encoder::bindings(Module& module) {
  std::vector<Module*> wholes;
  if (module.bound_names().size() >= kManyNames) {
    for (Module* imported : module.imported_modules()) {
      if (binds_all_of(module, *imported)) wholes.push_back(imported);
    }
  }
  const auto is_implied = [&](const Name* name, const Binding& binding) {
    if (!binding.is_imported || name->mark != nullptr) return false;
    for (const Module* whole : wholes) {
      if (const Meaning* meaning = whole->find_export(name)) return *meaning == binding.meaning;
    }
    return false;
  };
  std::vector<std::pair<Export, Binding>> listed;
  for (const Name* name : module.bound_names()) {
    const Binding& binding = *module.find(name);
    if (!is_implied(name, binding)) listed.emplace_back(Export{name, binding.meaning}, binding);
  }
  entries(listed);
  modules(wholes);
}

class Decoder::Phase final : public SavedParts {
 public:
  Phase(Decoder& decoder, Module& module, ByteReader& in)
      : decoder_(decoder),
        module_(module),
        variables_(decoder.run(Table::Variables, in)),
        steps_(decoder.run(Table::Steps, in)),
        syntax_constants_(decoder.run(Table::SyntaxConstants, in)),
        exports_(decoder.entries(in)),
        bindings_(decoder.entries(in)),
        wholes_(in.part()),
        imports_(in.part()) {
    module.read_lazily(*this, {variables_.count, steps_.count, syntax_constants_.count});
  }

  std::optional<Binding> find(const Name* name) override {
    std::optional<Binding> listed = decoder_.find_entry(bindings_, name);
    if (listed || name->mark != nullptr) return listed;
    for (ByteReader in = wholes_; const Module* whole = decoder_.optional_module(in);) {
      if (const Meaning* meaning = whole->find_export(name)) return Binding{*meaning, {}, true};
    }
    return std::nullopt;
  }

  // Of two for one name, the first counts.
  Bindings bindings() override {
    Bindings all;
    for (uint32_t i = 0; i < bindings_.count; ++i) {
      const auto [item, binding] = decoder_.entry(bindings_.first + i);
      all.emplace_back(item.name, binding);
    }
    for (ByteReader in = wholes_; const Module* whole = decoder_.optional_module(in);) {
      for (const Export& item : whole->exports()) {
        if (item.phase == 0) all.emplace_back(item.name, Binding{item.meaning, {}, true});
      }
    }
    return all;
  }

  std::optional<Meaning> find_export(const Name* name) override {
    const std::optional<Binding> found = decoder_.find_entry(exports_, name);
    return found ? std::optional(found->meaning) : std::nullopt;
  }

  std::vector<Export> exports() override {
    std::vector<Export> all;
    all.reserve(exports_.count);
    for (uint32_t i = 0; i < exports_.count; ++i) {
      all.push_back(decoder_.entry(exports_.first + i).first);
    }
    return all;
  }

  std::vector<Module*> imports() override {
    std::vector<Module*> all;
    for (ByteReader in = imports_; Module* imported = decoder_.optional_module(in);)
      all.push_back(imported);
    return all;
  }

  ast::Variable* variable(size_t index) override {
    ByteReader in = decoder_.record(Table::Variables, variables_.first + index);
    // Its types may lead back to it.
    ast::Variable*& variable = decoder_.variables_[variables_.first + index];
    if (variable == nullptr) {
      variable = &decoder_.x_.nodes.variables.emplace_back();
      variable->module = &module_;
      variable->index = index;
      ++decoder_.begun_variables_;
      decoder_.read_variable(in, *variable);
    }
    in.require(variable->module == &module_);
    return variable;
  }

  ast::Facts facts(size_t index) override { return decoder_.facts(variables_.first + index); }

  ast::Binding step_head(size_t index) override {
    return decoder_.step(steps_.first + index, false);
  }
  ast::Node* step_value(size_t index) override {
    return decoder_.step(steps_.first + index, true).value;
  }

  Syntax* syntax_constant(size_t index) override {
    ByteReader in = decoder_.record(Table::SyntaxConstants, syntax_constants_.first + index);
    Syntax* syntax = decoder_.syntax(in);
    in.require(syntax != nullptr);
    return syntax;
  }

 private:
  Decoder& decoder_;
  Module& module_;
  // In the order of the record.
  Run variables_;
  Run steps_;
  Run syntax_constants_;
  Entries exports_;
  Entries bindings_;
  ByteReader wholes_;
  ByteReader imports_;
};

void Decoder::read_module(uint32_t index, Module& home) {
  const Level level(*this);
  enter(interface_.modules, index, &home);
  ByteReader in = record(Table::Modules, index);
  home.phase = phase(in);
  for (const auto text : kTexts) home.*text = in.text();
  home.path = interface_.module->path;
  Module* parent = optional_module(in);
  in.require(index == 0 ? parent == nullptr
                        : parent != nullptr && &file_module_of(*parent) == interface_.module);
  home.parent = parent;
  std::set<int> seen;
  for (uint32_t left = in.count(); left > 0; --left) {
    Module& each = home.at_phase(phase(in));
    in.require(seen.insert(each.phase).second);
    for (const auto flag : kFlags) each.*flag = in.number<bool>();
    each.prelude = optional_module(in);
    phases_.push_back(std::make_unique<Phase>(*this, each, in));
  }
}

}  // namespace jird::interface
