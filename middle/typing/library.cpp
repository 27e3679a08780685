#include "middle/typing/library.h"

#include <algorithm>
#include <stdexcept>

#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "middle/database/entry.h"
#include "middle/ir.h"
#include "middle/static/builtins.h"

namespace jird::typing {
namespace {

using ast::Node;
using ast::Variable;
using namespace types;

constexpr std::string_view kText =
#include "middle/typing/library.def"
    ;

constexpr TypeBits kWithContents = Pair | Vector | Box | Record | Values | Other;

std::optional<std::string_view> find_text(std::string_view id, std::string_view name) {
  static const ir::EntryTexts kTexts = ir::read_entry_texts(kText);
  return ir::find_text(kTexts, id.starts_with("std/") ? id.substr(0, id.find('~')) : "prelude",
                       name);
}

// The order of the arms matters, so none is dropped.
TypeId overload(TypeTable& table, std::vector<TypeId> arms) {
  return arms.size() == 1 ? arms[0] : table.intern({TypeKind::And, std::move(arms)});
}

TypeId parse_arms(Datums& datums, std::string_view text) {
  SourceMap sources;
  Diagnostics diagnostics(sources);
  SyntaxStore store(datums);
  const SourceFile& file = sources.add("library.def", std::string(text), true);
  std::vector<TypeId> arms;
  const auto items = read_syntax(file, false, datums.vm(), store, diagnostics, Dialect::Gerbil);
  for (Syntax* item : items.value_or(std::vector<Syntax*>{})) {
    arms.push_back(parse_type(item, datums, diagnostics).value_or(kNeverType));
  }
  if (diagnostics.error_count() != 0) throw std::logic_error(diagnostics.render(false));
  return overload(datums.types(), std::move(arms));
}

}  // namespace

// An index or a size may be any integer, since its range is checked anyway.
TypeId Library::entry_type(const ir::Entry& entry) {
  std::vector<TypeId> arms;
  for (const ir::Arm& arm : entry.arms) {
    if (table_.kind(arm.written) == TypeKind::Predicate) return arm.written;
    const bool is_forall = table_.kind(arm.written) == TypeKind::Forall;
    const auto variables = is_forall ? table_.variables_for(arm.written) : std::vector<TypeId>{};
    ArrowType arrow =
        table_.as_arrow(is_forall ? table_.open(arm.written, variables) : arm.written).value();
    size_t position = 0;
    for (std::vector<TypeId>* part : {&arrow.required, &arrow.optional}) {
      for (TypeId& parameter : *part) {
        const ir::Type& checked = arm.param(position++);
        if (parameter == TypeId::of(Fixnum) && checked.range.low == 0)
          parameter = TypeId::of(Integer);
      }
    }
    arms.push_back(table_.bind(TypeKind::Forall, variables, table_.arrow(arrow)));
  }
  return overload(table_, std::move(arms));
}

const Builtin* Library::builtin(const Node& node) {
  const auto* primitive = std::get_if<ast::Primitive>(&node.form);
  const auto* reference = std::get_if<ast::Reference>(&node.form);
  const Variable* variable = reference != nullptr ? reference->variable : nullptr;
  if (primitive == nullptr && (variable == nullptr || variable->module == nullptr ||
                               !variable->module->is_stdlib || variable->sig)) {
    return nullptr;
  }
  const Prim* prim = primitive != nullptr ? &prim_info(primitive->prim) : nullptr;
  const void* key = prim != nullptr ? static_cast<const void*>(prim) : variable;
  if (const auto known = builtins_.find(key); known != builtins_.end()) return &known->second;

  ir::Database& database = statics::database_of(x_);
  Builtin made{prim != nullptr ? prim->name : std::string_view(variable->name), table_.unknown(),
               prim != nullptr ? database.find_entry(prim->id) : database.find_entry(*variable)};
  if (made.entry == nullptr && variable->open_coded) {
    made.entry = database.find_entry(*variable->open_coded);
  }
  const std::string_view module = prim != nullptr ? "" : std::string_view(variable->module->id);
  const std::optional<std::string_view> text = find_text(module, made.name);
  const bool is_internal = made.name.starts_with('%');
  if (is_internal) made.name.remove_prefix(1);
  if (text) {
    made.type = parse_arms(x_.datums, *text);
  } else if (made.entry != nullptr) {
    // What a form expands to must not make its value less useful than `?`.
    const ir::Arm& first = made.entry->arms[0];
    if (!is_internal || first.is_polymorphic || !first.result.overlaps(kWithContents)) {
      made.type = entry_type(*made.entry);
    }
  } else {
    made.type = class_procedure(*variable).value_or(made.type);
  }
  if (module.starts_with("std/")) made.name = {};
  return &builtins_.emplace(key, made).first->second;
}

TypeId Library::sharpen(const Builtin& callee, TypeList arguments, TypeId result) {
  if (callee.entry == nullptr || !result.is_atoms() || (result.raw & ~Number) != 0) return result;
  std::vector<ir::Type> args;
  for (const TypeId argument : arguments) {
    const TypeBits atoms = table_.atoms(argument);
    if (atoms == Never || (atoms & ~Number) != 0) return result;
    args.push_back(ir::Type::of(atoms));
  }
  const ir::Program program(x_.datums);
  const TypeBits known =
      statics::database_of(x_).outcome_of(*callee.entry, args, program).result.atoms;
  return (known & result.raw) != 0 ? TypeId::of(known & result.raw) : result;
}

std::pair<TypeId, TypeId> Library::proof(const Builtin& callee, size_t argument) {
  if (callee.entry == nullptr) return {kAnyType, kAnyType};
  const auto of = [&](const std::vector<ir::Type>& facts) {
    return argument < facts.size() ? facts[argument].described() : kAnyType;
  };
  return {of(callee.entry->if_true), of(callee.entry->if_false)};
}

Node* Library::definition(const Variable* variable) {
  if (const auto own = definitions.find(variable); own != definitions.end()) return own->second;
  if (variable == nullptr || variable->module == nullptr || variable->assigned) return nullptr;
  Module& module = *variable->module;
  const auto [entry, is_new] = steps_.try_emplace(&module);
  for (size_t i = 0; is_new && i < module.step_count(); ++i) {
    entry->second.emplace(module.step_head(i).variable, i);
  }
  const auto found = entry->second.find(variable);
  return found == entry->second.end() ? nullptr : module.step(found->second).value;
}

}  // namespace jird::typing
