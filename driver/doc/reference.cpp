#include "driver/doc/reference.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <initializer_list>
#include <set>
#include <string_view>
#include <utility>

#include "driver/doc/classes.h"
#include "driver/doc/comments.h"
#include "driver/doc/usages.h"
#include "frontend/interface/compiled_module.h"
#include "frontend/libraries/detour.h"
#include "frontend/libraries/shapes.h"
#include "frontend/types/type_table.h"

namespace jird::doc {
namespace {

bool is_among(std::string_view word, std::initializer_list<std::string_view> words) {
  return std::ranges::count(words, word) > 0;
}

const void* key_of(const Meaning& meaning) {
  if (const auto* variable = std::get_if<ast::Variable*>(&meaning)) return *variable;
  const auto* macro = std::get_if<const Macro*>(&meaning);
  return macro != nullptr ? *macro : nullptr;
}

// The comments above these forms. A line of one that starts as a use of the name does is a usage.
Entry commented(const SourceMap& sources, const std::string& name, const std::vector<Span>& forms) {
  Entry entry{name};
  std::set<std::pair<const SourceFile*, uint32_t>> lines;
  for (const Span form : forms) {
    Comment comment = comment_above(sources, form);
    if (comment.empty()) continue;
    const Location at = sources.locate(form);
    if (!lines.emplace(at.file, at.line).second) continue;
    std::erase_if(comment, [&](std::string_view line) {
      const bool is_usage = line.starts_with('(' + name + ' ') || line == '(' + name + ')';
      if (is_usage) entry.usages.emplace_back(line);
      return is_usage;
    });
    add_sentences(entry.text, prose_of(comment));
  }
  return entry;
}

// SRFI 9 exports one macro. It hides the struct that it defines, so its use says the most.
bool is_library_record(Expander& x, Syntax* form) {
  if (form->length() < 4 || !form->car()->is_identifier()) return false;
  const Meaning meaning = x.look_up(form->car()).meaning;
  const auto* macro = std::get_if<const Macro*>(&meaning);
  return macro != nullptr && (*macro)->definition().module->id == "std/srfi/9";
}

// Runs `action` inside a module of a file. One that gxc has compiled brings a copy of its sources.
template <typename Action>
void with_sources(Expander& x, Module& module, Action action) {
  if (module.parent != nullptr || module.path.empty()) return;
  const CompiledModule*& stored = x.libraries.files().inputs.stored;
  const CompiledModule* outer = stored;
  detour(x, &module, [&] {
    const auto file = module.is_stdlib ? module.path : x.libraries.find(module.id, {});
    const auto compiled =
        file.extension() == kCompiledExtension ? read_compiled_module(file) : nullptr;
    stored = compiled.get();
    action();
  });
  stored = outer;
}

}  // namespace

Entry Reference::describe(const Export& item) {
  return renamed(describe(item.meaning), x_.store.spelling(item.name));
}

std::string Reference::introduction(Module& module) {
  std::string text;
  with_sources(x_, module, [&] {
    text = prose_of(first_comment(x_.libraries.files().read_text(module.path, {})));
  });
  return text;
}

Entry Reference::describe(Meaning meaning) {
  if (const auto* prim = std::get_if<PrimId>(&meaning)) return entry_of(prim_info(*prim));
  if (const auto* form = std::get_if<const CoreForm*>(&meaning)) return entry_of(**form);
  if (key_of(meaning) == nullptr) return {.kind = "module"};
  const auto* macro = std::get_if<const Macro*>(&meaning);
  if (macro != nullptr && (*macro)->recipe().kind == &kAliasKind) {
    const MacroRecipe& alias = (*macro)->recipe();
    return describe(x_.environment.resolve(alias.source->name(), alias.definition).meaning);
  }
  const auto* variable = macro != nullptr ? nullptr : std::get<ast::Variable*>(meaning);
  Module* home = macro != nullptr ? (*macro)->definition().module : variable->module;
  read(*home);
  const auto found = entries_.find(key_of(meaning));
  Entry entry = found != entries_.end() ? found->second : Entry{.home = home};
  if (macro != nullptr)
    return found != entries_.end() ? entry : Entry{.kind = "form", .home = home};
  if (entry.name.empty()) entry.name = variable->name;
  if (entry.usages.empty()) add_signatures(x_, *variable, entry);
  if (entry.text.empty() && variable->open_coded) entry.text = prim_info(*variable->open_coded).doc;
  if (variable->sig) {
    add_sentences(entry.text, "Its type is `" + x_.datums.types().print(*variable->sig) + "`.");
  }
  return entry;
}

void Reference::read(Module& home) {
  if (!read_.insert(&home).second) return;
  with_sources(x_, home, [&] {
    const Dialect dialect = home.is_gerbil ? Dialect::Gerbil : Dialect::R7rs;
    for (Syntax* form : x_.libraries.files().read(home.path, dialect, {}).forms) {
      const bool is_library = x_.store.starts_with(form, "define-library");
      for (Syntax* part : is_library ? form->items() : std::vector{form}) {
        x_.renew_budget(part);
        const bool is_block = is_library && x_.store.starts_with(part, "begin");
        if (is_library && !is_block) continue;
        for (Syntax* item : is_block ? part->cdr()->items() : std::vector{part}) {
          Expander::attempt([&] { visit(item, {}); });
        }
      }
    }
  });
}

// Unlike the expander, this leaves a template its places, where its comments are.
const CoreForm* Reference::expand_head(Syntax*& form, std::vector<Span>& around) {
  while (form->is_pair() && form->car()->is_identifier()) {
    around.push_back(form->span());
    const Meaning meaning = x_.look_up(form->car()).meaning;
    if (const auto* core = std::get_if<const CoreForm*>(&meaning)) return *core;
    const auto* macro = std::get_if<const Macro*>(&meaning);
    if (macro == nullptr || find_class(x_, form->car()) != nullptr) break;
    if (is_library_record(x_, form)) break;
    x_.spend(Work::MacroUse);
    form = (*macro)->transform(x_, x_.store.new_mark((*macro)->definition(), form, false));
  }
  return nullptr;
}

void Reference::visit(Syntax* form, std::vector<Span> around) {
  const Expander::Nesting nesting(x_, form);
  const CoreForm* core = expand_head(form, around);
  if (core == nullptr && is_library_record(x_, form)) {
    return add_definition("define-record-type", form->cdr(), std::move(around));
  }
  if (core == nullptr || form->length() < 2) return;
  if (is_among(core->name, {"begin", "with-id", "cond-expand", "include"})) {
    for (Syntax* part : std::get<CoreForm::Splice>(core->expand)(x_, x_.parse(form, *core))) {
      visit(part, around);
    }
  } else if (core->name.starts_with("def") || core->name == "interface") {
    add_definition(core->name, x_.parse(form, *core).syntax->cdr(), std::move(around));
  }
}

void Reference::add_definition(std::string_view word, Syntax* operands, std::vector<Span> around) {
  Syntax* head = operands->car();
  Syntax* rest = operands->cdr();
  Syntax* id = head;
  while (id->is_pair()) id = id->car();
  if (!id->is_identifier()) return;
  around.insert(around.end() - 1, id->span());
  const Entry given = commented(x_.sources, x_.spelling(id), around);
  if (word == "defmethod") return add_method(operands, given.text);
  if (word == "define-record-type") return keep(record_entries(x_, operands, given.text));
  if (word == "definterface-extension-method") {
    return keep(extension_entries(x_, operands, given.text));
  }
  if (id->name()->mark != nullptr) return;
  if (word == "defstruct" || word == "defclass") return add_class(id, given.text);
  if (word == "interface")
    return keep(interface_entries(x_, resolve_interface(x_, id), given.text));

  Entry entry{.name = given.name, .text = given.text};
  if (word == "defrule") {
    add_rules(x_, std::array{operands}, entry);
  } else if (word.starts_with("defrules") || word == "define-rules") {
    add_rules(x_, rest->cdr()->items(), entry);
  } else if (word.starts_with("defsyntax") || word == "define-syntax") {
    add_transformer(x_, rest, entry);
  } else if (word == "deftype") {
    entry.kind = "type";
  } else if (word == "def*") {
    add_clauses(x_, rest, entry);
  } else if (!is_among(word, {"def", "define", "definline", "define-open-coded"})) {
    return;
  } else if (head->is_pair()) {
    add_procedure(x_, written(x_, head->car()), head->cdr(), rest, entry);
  } else if (rest->is_pair()) {
    add_value(rest->items().back(), entry);
  }
  if (!given.usages.empty()) entry.usages = given.usages;
  if (entry.kind == "variable" && !entry.usages.empty()) entry.kind = "procedure";
  keep({std::move(entry)});
}

void Reference::add_value(Syntax* value, Entry& entry) {
  const Expander::Nesting nesting(x_, value);
  std::vector<Span> ignored;
  const CoreForm* core = expand_head(value, ignored);
  const std::string word = core != nullptr ? std::string(core->name) : head_word(x_, value);
  if (value->is_identifier()) {
    const Entry other = renamed(describe(x_.look_up(value).meaning), entry.name);
    if (other.usages.empty()) return;
    entry.kind = other.kind == "parameter" ? other.kind : "procedure";
    entry.usages = other.usages;
    if (entry.text.empty()) entry.text = other.text;
  } else if (!value->is_pair() || word == "quote") {
    if (entry.text.empty()) entry.text = "It is defined as `" + written(x_, value) + "`.";
  } else if (is_among(word, {"lambda", "λ"}) && value->length() > 2) {
    add_procedure(x_, entry.name, value->cdr()->car(), value->cdr()->cdr(), entry);
  } else if (word == "case-lambda") {
    add_clauses(x_, value->cdr(), entry);
  } else if (word == "make-parameter") {
    entry.kind = "parameter";
    entry.usages = {'(' + entry.name + " [value])"};
  } else if (is_among(word, {"let", "let*"}) && value->items().back()->is_pair()) {
    add_value(value->items().back(), entry);
  }
}

void Reference::add_class(Syntax* name, const std::string& comment) {
  const ClassInfo* info = find_class(x_, name);
  if (info == nullptr) return;
  class_comments_[info] = comment;
  Entry initializer{.name = "new", .usages = {"(new argument ...)"}};
  for (const ClassInfo* ancestor : info->precedence) {
    read(*ancestor->definition().module);
    if (!initializers_.contains(ancestor)) continue;
    initializer = initializers_[ancestor];
    break;
  }
  keep(class_entries(x_, *info, comment, initializer));
}

// The operands are {method Class} and a procedure, whose first parameter is the instance.
void Reference::add_method(Syntax* operands, const std::string& comment) {
  if (operands->car()->length() != 3) return;
  const std::vector<Syntax*> target = operands->car()->items();
  if (!target[1]->is_identifier() || !target[2]->is_identifier()) return;
  const std::string method = x_.spelling(target[1]);
  const std::string owner = x_.spelling(target[2]);
  Syntax* procedure = operands->cdr()->car();
  Entry entry{.name = fmt::format("{}::{}", owner, method),
              .text = fmt::format("The method `{}` of `{}`.", method, owner)};
  add_sentences(entry.text, comment);
  add_value(procedure, entry);
  keep({std::move(entry)});

  const ClassInfo* info = find_class(x_, target[2]);
  if (!class_comments_.contains(info)) return;
  const bool is_plain = x_.store.starts_with(procedure, "lambda") && procedure->length() > 2 &&
                        procedure->cdr()->car()->is_pair();
  if (info->constructor != target[1]->name()->symbol || !is_plain) return;
  initializers_[info] = {.name = "new",
                         .usages = {usage_of(x_, "new", procedure->cdr()->car()->cdr())},
                         .text = comment};
  add_class(target[2], std::string(class_comments_[info]));
}

void Reference::keep(std::vector<Entry> entries) {
  Module& home = x_.environment.module();
  for (Entry& entry : entries) {
    const Binding* binding = home.find(x_.store.name(entry.name));
    if (binding == nullptr || binding->is_imported) continue;
    const auto [place, is_new] = entries_.try_emplace(key_of(binding->meaning));
    entry.home = &home;
    entry.position = is_new ? entries_.size() : place->second.position;
    place->second = std::move(entry);
  }
}

}  // namespace jird::doc
