#include "frontend/types/type_parser.h"

#include <algorithm>
#include <set>
#include <utility>

#include "frontend/ast.h"
#include "frontend/types/arrows.h"
#include "frontend/types/rows.h"
#include "frontend/types/type_store.h"
#include "frontend/types/type_words.h"
#include "frontend/types/variable_order.h"

namespace jird {
namespace {

using enum TypeKind;

constexpr SourceError<std::string> kUnknownTypeName{"unknown-type", "`{}` is not a type"};
constexpr SourceError<std::string, std::string_view> kUndeclaredName{"undeclared-name",
                                                                     "`{}` is not {}"};
constexpr SourceError<std::string_view> kMalformedType{"malformed-type", "expected {}"};
constexpr SourceError<std::string> kRepeatedInType{"repeated-in-type", "`{}` appears twice"};
constexpr SourceError<std::string> kInvalidType{"invalid-type", "{}"};
constexpr SourceError<std::string, std::string_view, std::string_view> kMixedKinds{
    "mixed-kinds", "`{}` is used as {} and as {}"};

struct TypeRejected {};

class TypeParser {
 public:
  TypeParser(Datums& datums, Diagnostics& diagnostics, const TypeScope& scope)
      : datums_(datums), table_(datums.types()), diagnostics_(diagnostics), scope_(scope) {}

  // A type, or a function on types.
  TypeId parse_any_kind(Syntax* syntax) {
    if (++depth_ > kMaxWrittenDepth) reject(kInvalidType, syntax, "this type nests too deeply");
    if (++count_ > kMaxWrittenSize) reject(kInvalidType, syntax, "this type is too large");
    const TypeId type = at(syntax, [&] {
      return check_written_size(table_,
                                syntax->is_identifier() ? parse_name(syntax) : parse_form(syntax));
    });
    --depth_;
    return type;
  }

  TypeId parse_whole(Syntax* syntax) {
    if (scope_.is_effect) return at(syntax, [&] { return parse_effect(syntax); });
    return scope_.allows_function ? parse_any_kind(syntax) : parse(syntax);
  }

  TypeId parse(Syntax* syntax) {
    if (const std::optional<TypeId> variable = find_variable(syntax))
      return use(syntax, *variable, kTypeKind);
    const TypeId type = parse_any_kind(syntax);
    at(syntax, [&] { check_complete(table_, type); });
    return type;
  }

 private:
  template <typename... Args>
  [[noreturn]] void reject(const SourceError<Args...>& kind, const Syntax* where,
                           const std::type_identity_t<Args>&... args) {
    diagnostics_.report(kind, where->span(), args...);
    throw TypeRejected{};
  }

  template <typename Action>
  std::invoke_result_t<Action> at(const Syntax* where, Action action) {
    try {
      return action();
    } catch (const TypeFault& fault) {
      reject(kInvalidType, where, fault.message);
    }
  }

  // Empty unless it is an identifier.
  [[nodiscard]] std::string word(const Syntax* syntax) const {
    return syntax->is_identifier() ? datums_.name(syntax->name()->symbol) : "";
  }

  [[nodiscard]] std::optional<TypeId> find_variable(const Syntax* id) const {
    if (!id->is_identifier()) return std::nullopt;
    const auto found = variables_.find(id->name());
    if (found == variables_.end() || found->second.empty()) return std::nullopt;
    return found->second.back();
  }

  TypeId use(const Syntax* id, TypeId variable, std::string_view role) {
    const std::string_view first = roles_.emplace(variable, role).first->second;
    if (first != role) reject(kMixedKinds, id, word(id), first, role);
    return variable;
  }

  // The head of a form that may be built in, or else nothing.
  std::string head_of(Syntax* syntax) const {
    return syntax->is_pair() && !find_variable(syntax->car()) ? word(syntax->car()) : "";
  }

  template <typename Body>
  TypeId function_of(Body body) {
    const TypeId variable = table_.new_variable("a");
    return table_.bind(Lambda, {&variable, 1}, body(variable));
  }

  TypeId parse_name(Syntax* id) {
    if (const std::optional<TypeId> variable = find_variable(id)) return *variable;
    const std::string name = word(id);
    if (name == "any" || name == "*") return kAnyType;
    if (name == "never") return kNeverType;
    if (name == "?") return table_.unknown();
    if (name == "list") return table_.list_of(kAnyType);
    if (name == "list-of") return function_of([&](TypeId a) { return table_.list_of(a); });
    if (name == "vector-of") return function_of([&](TypeId a) { return table_.vector_of(a); });
    if (name == "table-of") {
      const std::vector variables{table_.new_variable("k"), table_.new_variable("v")};
      return table_.bind(Lambda, variables,
                         table_.make({Named, variables, name, nullptr, kTableType}));
    }
    const auto atom = std::ranges::find(atom_names(), name, &AtomName::name);
    const bool has_colon = name.starts_with(':');
    if (atom != atom_names().end() && !has_colon) return TypeId::of(atom->atoms);
    if (const std::optional<TypeId> type = scope_.type ? scope_.type(id) : std::nullopt)
      return *type;
    if (atom != atom_names().end()) return TypeId::of(atom->atoms);
    if (name == "Maybe") return function_of([&](TypeId a) { return table_.maybe(a); });
    if (const auto system = has_colon ? table_.system_class(name.substr(1)) : std::nullopt) {
      return *system;
    }
    if (const TypeForm* form = find_type_form(name)) reject(kMalformedType, id, form->usage);
    reject(kUnknownTypeName, id, name);
  }

  std::vector<Syntax*> operands_of(Syntax* syntax, const TypeForm& form) {
    const size_t count = syntax->length() - 1;
    if (!syntax->is_list() || count < form.min_operands || count > form.max_operands) {
      reject(kMalformedType, syntax, form.usage);
    }
    return syntax->cdr()->items();
  }

  std::vector<TypeId> parse_each(SyntaxList operands, TypeId (TypeParser::*parse_one)(Syntax*)) {
    std::vector<TypeId> types;
    for (Syntax* operand : operands) types.push_back((this->*parse_one)(operand));
    return types;
  }

  TypeId parse_content(Syntax* syntax) { return check_ungraded(syntax, parse(syntax)); }

  TypeId check_ungraded(Syntax* syntax, TypeId type) {
    if ((table_.store().facts(type).may & kGradedAtom) != 0) {
      reject(kInvalidType, syntax, "only `values` may hold a `linear` or `unused` type");
    }
    return type;
  }

  TypeId parse_form(Syntax* syntax) {
    if (!syntax->is_pair() || !syntax->is_list()) reject(kMalformedType, syntax, "a type");
    const std::string head = head_of(syntax);
    if (head == "list") {
      if (syntax->length() > kMaxWrittenDepth) throw TypeFault{"this list type is too long"};
      return table_.list(parse_each(syntax->cdr()->items(), &TypeParser::parse_content));
    }
    const TypeForm* form = find_type_form(head);
    if (form == nullptr) {
      if (head == "Maybe" && syntax->length() != 2) reject(kMalformedType, syntax, "(Maybe TYPE)");
      if (syntax->length() == 1) reject(kMalformedType, syntax, "a type, without parentheses");
      return parse_application(syntax->items());
    }
    const std::vector<Syntax*> operands = operands_of(syntax, *form);
    switch (form->kind) {
      case Pair:
      case ListOf:
      case Vector:
      case VectorOf:
      case Box:
        return table_.make({form->kind, parse_each(operands, &TypeParser::parse_content)});
      case Record:
      case Variant:
        return parse_row(*form, operands);
      case Arrow:
      case Handler:
        return parse_with_effects(syntax, *form, operands);
      case Optional:
      case Key:
      case Rest:
        throw TypeFault{'`' + head + "` marks a parameter, and is no type"};
      case Mu:
      case Forall:
      case Exists:
      case Lambda:
        return parse_binder(*form, operands[0], operands[1]);
      case Qualified: {
        TypeNode node{Qualified, parse_each(SyntaxList(operands).first(operands.size() - 1),
                                            &TypeParser::parse_constraint)};
        node.children.push_back(parse(operands.back()));
        return table_.make(std::move(node));
      }
      case Where:
        return table_.make(named(Where, operands[1], "a predicate", {parse(operands[0])}));
      case Cap:
        return table_.make(named(Cap, operands[0], kCapabilityRole, {parse(operands[1])}));
      default:
        return table_.make({form->kind, parse_each(operands, &TypeParser::parse)});
    }
  }

  TypeId parse_application(SyntaxList items) {
    std::vector<TypeId> parts = parse_each(items, &TypeParser::parse_any_kind);
    const TypeId function = parts[0];
    if (find_variable(items[0])) use(items[0], function, function_kind(parts.size() - 1));
    if (table_.kind(function) == Lambda) {
      const std::vector<TypeId> variables = table_.variables_for(function);
      const TypeId body = table_.open(function, variables);
      std::optional<Kinds> kinds;
      if (table_.kind(body) == Named && table_.node(body).children == variables && scope_.kinds) {
        for (size_t i = 1; i < parts.size(); ++i) check_ungraded(items[i], parts[i]);
        ast::Variable* data = table_.node(body).binding;
        kinds = data != nullptr ? scope_.kinds(data, kDataRole) : Kinds(2, std::string(kTypeKind));
      }
      check_kinds(items.subspan(1), TypeList(parts).subspan(1),
                  kinds ? *kinds : kinds_in(table_, body, variables));
    }
    return table_.make({Apply, std::move(parts)});
  }

  void check_kinds(SyntaxList written, TypeList arguments, const Kinds& kinds) {
    if (kinds.size() != arguments.size()) return;
    for (size_t i = 0; i < kinds.size(); ++i) {
      if (kinds[i].empty()) continue;
      if (find_variable(written[i])) {
        use(written[i], arguments[i], kinds[i]);
      } else if (kinds[i] == kTypeKind) {
        at(written[i], [&] { check_complete(table_, arguments[i]); });
      } else if (!has_kind(table_, arguments[i], kinds[i])) {
        reject(kMalformedType, written[i], kinds[i]);
      }
    }
  }

  TypeNode named(TypeKind kind, Syntax* id, std::string_view role, std::vector<TypeId> children) {
    if (!id->is_identifier()) reject(kMalformedType, id, role);
    const std::optional<ast::Variable*> binding = scope_.binding ? scope_.binding(id) : nullptr;
    if (!binding || (kind != Where && scope_.kinds && !scope_.kinds(*binding, role))) {
      reject(kUndeclaredName, id, word(id), role);
    }
    // An import may have renamed it.
    return {kind, std::move(children), *binding != nullptr ? (*binding)->name : word(id), *binding};
  }

  TypeId parse_named(Syntax* syntax, std::string_view role) {
    const bool is_applied = syntax->is_pair() && syntax->is_list();
    const std::vector<Syntax*> written =
        is_applied ? syntax->cdr()->items() : std::vector<Syntax*>{};
    TypeNode node = named(Named, is_applied ? syntax->car() : syntax, role,
                          parse_each(written, &TypeParser::parse_any_kind));
    if (const auto kinds = scope_.kinds ? scope_.kinds(node.binding, role) : std::nullopt) {
      if (kinds->size() != written.size()) {
        reject(kInvalidType, syntax,
               fmt::format("`{}` takes {} argument{}, not {}", node.label, kinds->size(),
                           kinds->size() == 1 ? "" : "s", written.size()));
      }
      check_kinds(written, node.children, *kinds);
    }
    return table_.make(std::move(node));
  }

  TypeId parse_effect(Syntax* syntax) { return parse_named(syntax, kEffectRole); }

  TypeId parse_constraint(Syntax* syntax) {
    const bool is_lacks = head_of(syntax) == "lacks";
    if (!syntax->is_list() || syntax->length() != (is_lacks ? 3 : 2)) {
      reject(kMalformedType, syntax, "(CLASS TYPE) or (lacks VARIABLE LABEL:)");
    }
    if (!is_lacks) return parse_named(syntax, kTypeClassRole);
    const std::vector<Syntax*> items = syntax->items();
    return table_.make({Lacks, {parse_variable(items[1], kRowKind)}, parse_label(items[2])});
  }

  TypeId parse_variable(Syntax* syntax, std::string_view role) {
    const std::optional<TypeId> variable = find_variable(syntax);
    if (variable) return use(syntax, *variable, role);
    const auto outer = syntax->is_identifier() && scope_.type ? scope_.type(syntax) : std::nullopt;
    if (!outer || table_.kind(*outer) != Variable)
      reject(kMalformedType, syntax, "a type variable");
    return *outer;
  }

  std::string parse_label(Syntax* syntax) {
    if (syntax->kind() != Syntax::Kind::Atom ||
        !jird_is_kind(datums_[syntax->atom()], JIRD_KEYWORD)) {
      reject(kMalformedType, syntax, "a label, such as `name:`");
    }
    return datums_.name(syntax->atom());
  }

  // Takes `& VARIABLE` or `& _` off the end.
  TypeId parse_tail(SyntaxList& items, std::string_view role) {
    const auto mark = std::ranges::find(items, "&", [&](Syntax* item) { return word(item); });
    if (mark == items.end()) return kNeverType;
    if (items.end() - mark != 2) reject(kMalformedType, *mark, "one variable or `_` after `&`");
    Syntax* tail = items.back();
    items = items.first(items.size() - 2);
    return word(tail) == "_" ? kAnyType : parse_variable(tail, role);
  }

  TypeId parse_row(const TypeForm& form, SyntaxList items) {
    Row row{.tail = parse_tail(items, kRowKind)};
    for (size_t i = 0; i < items.size(); i += 2) {
      const std::string label = parse_label(items[i]);
      if (i + 1 == items.size()) reject(kMalformedType, items[i], "a type after this label");
      if (!row.fields.emplace(label, parse_content(items[i + 1])).second) {
        reject(kRepeatedInType, items[i], label + ':');
      }
    }
    return make_row(table_, form.kind, std::move(row));
  }

  TypeId parse_with_effects(Syntax* syntax, const TypeForm& form, SyntaxList items) {
    const size_t count =
        std::ranges::find(items, "!", [&](Syntax* item) { return word(item); }) - items.begin();
    if (form.kind == Handler ? count != 3 : count == 0) reject(kMalformedType, syntax, form.usage);
    TypeNode node{form.kind};
    if (form.kind == Handler) {
      node.children = {parse_effect(items[0]), parse(items[1])};
    } else {
      node.children = parse_parameters(items.first(count - 1));
    }
    node.children.push_back(parse(items[count - 1]));
    SyntaxList listed = items.subspan(std::min(count + 1, items.size()));
    const TypeId tail = parse_tail(listed, kEffectsKind);
    std::vector<TypeId> effects = parse_each(listed, &TypeParser::parse_effect);
    effects.push_back(tail);
    node.children.push_back(make_effects(table_, std::move(effects)));
    return table_.make(std::move(node));
  }

  std::vector<TypeId> parse_parameters(SyntaxList items) {
    std::vector<TypeId> parameters;
    std::set<std::string> labels;
    TypeKind stage = Arrow;  // then `Optional`, then `Rest`
    for (Syntax* item : items) {
      const TypeForm* form = find_type_form(head_of(item));
      const bool is_marked = form != nullptr && form->kind >= Optional && form->kind <= Rest;
      const TypeKind kind = is_marked ? form->kind : Arrow;
      if (stage == Rest || kind < stage) {
        reject(kMalformedType, item, "required parameters, then `opt` ones, then one `rest`");
      }
      if (kind != Key) stage = kind;
      if (!is_marked) {
        parameters.push_back(parse(item));
        continue;
      }
      const std::vector<Syntax*> operands = operands_of(item, *form);
      const std::string label = kind == Key ? parse_label(operands[0]) : "";
      if (kind == Key && !labels.insert(label).second) {
        reject(kRepeatedInType, operands[0], label + ':');
      }
      parameters.push_back(table_.make({kind, {parse(operands.back())}, label}));
    }
    return parameters;
  }

  TypeId parse_binder(const TypeForm& form, Syntax* head, Syntax* body) {
    const bool is_list = head->is_list() && (head->is_pair() || form.kind != Lambda);
    if (form.kind == Mu ? !head->is_identifier() : !is_list)
      reject(kMalformedType, head, form.usage);
    std::vector<std::pair<Syntax*, Syntax*>> entries;  // each a name, and its bound or null
    for (Syntax* item : form.kind == Mu ? std::vector{head} : head->items()) {
      const bool has_bound = form.kind != Lambda && item->is_list() && item->length() == 3 &&
                             word(item->cdr()->car()) == "<=";
      Syntax* id = has_bound ? item->car() : item;
      if (!id->is_identifier()) {
        reject(kMalformedType, item,
               form.kind == Lambda ? "a variable" : "VARIABLE or (VARIABLE <= TYPE)");
      }
      entries.emplace_back(id, has_bound ? item->items()[2] : nullptr);
    }
    std::set<const Name*> names;
    for (const auto& [id, _] : entries) {
      if (!names.insert(id->name()).second) reject(kRepeatedInType, id, word(id));
    }
    const std::vector<TypeId> variables = declare(entries);
    const TypeId type = form.kind == Lambda ? parse_any_kind(body) : parse(body);
    for (const Name* name : names) variables_[name].pop_back();
    if (form.kind == Forall && depth_ == 1 && scope_.quantified != nullptr) {
      for (size_t i = 0; i < entries.size(); ++i) {
        scope_.quantified->emplace_back(entries[i].first->name(), variables[i]);
      }
      order_as_bound(table_, *scope_.quantified, type);
    }
    return table_.bind(form.kind, variables, type);
  }

  // A bound may name the variables beside it, so those are declared first.
  std::vector<TypeId> declare(const std::vector<std::pair<Syntax*, Syntax*>>& entries) {
    std::unordered_map<const Name*, size_t> positions;
    for (const auto& [id, _] : entries) positions.emplace(id->name(), positions.size());
    std::vector<TypeId> variables(entries.size());
    std::vector<bool> is_started(entries.size());
    const std::function<void(size_t)> declare_one = [&](size_t i) {
      const auto [id, bound] = entries[i];
      if (variables[i] != kNeverType) return;
      if (is_started[i])
        reject(kInvalidType, id, "the bound of `" + word(id) + "` depends on itself");
      if (++depth_ > kMaxWrittenDepth) throw TypeFault{"this type nests too deeply"};
      is_started[i] = true;
      for (const Name* name : names_in(bound)) {
        if (const auto other = positions.find(name); other != positions.end())
          declare_one(other->second);
      }
      --depth_;
      variables[i] = table_.new_variable(word(id), bound == nullptr ? kAnyType : parse(bound));
      variables_[id->name()].push_back(variables[i]);
    };
    for (size_t i = 0; i < entries.size(); ++i) declare_one(i);
    return variables;
  }

  static std::vector<const Name*> names_in(Syntax* syntax) {
    std::vector<const Name*> names;
    std::vector<Syntax*> pending{syntax};
    for (size_t i = 0; syntax != nullptr && i < pending.size() && i < kMaxWrittenSize; ++i) {
      Syntax* next = pending[i];
      if (next->is_identifier()) names.push_back(next->name());
      if (next->is_pair()) pending.insert(pending.end(), {next->car(), next->cdr()});
    }
    return names;
  }

  Datums& datums_;
  TypeTable& table_;
  Diagnostics& diagnostics_;
  const TypeScope& scope_;
  std::unordered_map<const Name*, std::vector<TypeId>> variables_;  // the innermost last
  std::unordered_map<TypeId, std::string> roles_;
  uint32_t depth_ = 0;
  uint32_t count_ = 0;
};

}  // namespace

void order_as_bound(TypeTable& table, NamedVariables& variables, TypeId body) {
  std::vector<TypeId> all;
  for (const auto& [name, variable] : variables) all.push_back(variable);
  const std::vector<TypeId> used = used_variables(table, all, body);
  std::ranges::sort(variables, {}, [&](const auto& entry) {
    return std::ranges::find(used, entry.second) - used.begin();
  });
}

std::optional<TypeId> parse_type(Syntax* syntax, Datums& datums, Diagnostics& diagnostics,
                                 const TypeScope& scope) {
  const TypeEffort effort(datums.types().store());
  try {
    return TypeParser(datums, diagnostics, scope).parse_whole(syntax);
  } catch (const TypeRejected&) {
    return std::nullopt;
  }
}

}  // namespace jird
