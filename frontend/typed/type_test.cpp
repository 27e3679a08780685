#include "frontend/typed/type_test.h"

#include <algorithm>
#include <bit>
#include <optional>

#include "frontend/classes/annotation.h"
#include "frontend/classes/support.h"
#include "frontend/typed/declarations.h"
#include "frontend/typed/typed_nodes.h"
#include "frontend/types/rows.h"
#include "frontend/types/type_store.h"

namespace jird {
namespace {

using ast::Node;

constexpr TypeBits kWithoutPredicate = types::Other | types::Undefined;

constexpr SourceError<std::string> kUnknownPredicate{
    "unknown-predicate", "the predicate `{}` of a `where` is not defined"};

class ShapeTest {
 public:
  ShapeTest(Expander& x, const Builder& make, ast::Variable* value)
      : x_(x), table_(x.datums.types()), make_(make), value_(value) {}

  // Null if every value would pass.
  Node* of(TypeId type) {
    TypeBits atoms = types::Never;
    for (const TypeId member : outer_shapes(type)) {
      if (Node* test = test_beyond_atoms(member)) {
        admit(test);
      } else {
        atoms |= table_.atoms(member) & types::Any;
      }
    }
    if (atoms == types::Any) return nullptr;
    admit_atoms(atoms);
    return finish();
  }

 private:
  // The members, without what no check can see.
  std::vector<TypeId> outer_shapes(TypeId type) {
    using enum TypeKind;
    std::vector<TypeId> shapes;
    for (const TypeId member : table_.members(type)) {
      const TypeKind kind = table_.kind(member);
      std::vector<TypeId> more{member};
      if (kind == Cap || kind == Linear || kind == Unused || kind == Variable) {
        more = outer_shapes(table_.node(member).children[0]);
      } else if (kind == Mu) {
        more = outer_shapes(unfold(table_, member));
      } else if (kind == Exists || kind == Forall) {
        more = outer_shapes(table_.open(member, table_.variables_for(member)));
      } else if (kind != Named && kind != Record && kind != Variant && kind != Handler) {
        more = table_.members(table_.erase(member));
      }
      shapes.insert(shapes.end(), more.begin(), more.end());
    }
    return shapes;
  }

  // Whether its test accepts no other value, and so may be negated.
  bool is_tested_exactly(TypeId type) {
    using enum TypeKind;
    if (type.is_atoms()) return (type.raw & kWithoutPredicate) == 0;
    const TypeNode& node = table_.node(type);
    if (node.kind == Class) return node.binding != nullptr || system_class_of(node) != nullptr;
    if (node.kind == Named) return node.binding != nullptr && node.children.empty();
    return (node.kind == Or || node.kind == And || node.kind == Not || node.kind == Where) &&
           std::ranges::all_of(node.children, [&](TypeId part) { return is_tested_exactly(part); });
  }

  // Null too for one whose instances are records of the library.
  static const SystemClass* system_class_of(const TypeNode& node) {
    const auto row = std::ranges::find(system_classes(), node.label, &SystemClass::name);
    return row != system_classes().end() && row->module.empty() ? &*row : nullptr;
  }

  Node* test_of(TypeId type) { return ShapeTest(x_, make_, value_).of(type); }

  Node* test_class(const TypeNode& node) {
    const TypeName type{.system = node.binding == nullptr ? system_class_of(node) : nullptr,
                        .record_type = node.binding};
    return type.system != nullptr || type.record_type != nullptr ? type.test(make_, value_)
                                                                 : nullptr;
  }

  Node* test_all(TypeList parts) {
    Node* all = nullptr;
    for (const TypeId part : parts) {
      if (Node* test = test_of(part)) all = both(all, test);
    }
    return all;
  }

  Node* test_data(const Declaration& data) {
    ShapeTest any(x_, make_, value_);
    for (ast::Variable* type : data.helpers) {
      any.admit(make_.call(PrimId::record_p, {make_.reference(value_), make_.reference(type)}));
    }
    return any.finish();
  }

  Node* test_row(const TypeNode& node) {
    const Row row = row_of(table_, node);
    const auto test = [&](std::string_view name, Nodes args) {
      args.insert(args.begin(), make_.reference(value_));
      return call_support(x_, make_, "rows", name, std::move(args));
    };
    std::vector<std::string> labels;
    labels.reserve(row.fields.size());
    for (const auto& [label, type] : row.fields) labels.push_back(label);
    if (node.kind == TypeKind::Record) {
      Node* list = label_list(x_, make_, labels);
      if (row.tail != kNeverType) return test("has-at-least?", {list});
      return both(test(record_struct(labels.size()) + '?', {}), test("has-exactly?", {list}));
    }
    if (row.tail != kNeverType) return test("variant?", {});
    ShapeTest any(x_, make_, value_);
    for (const std::string& label : labels) {
      any.admit(test("has-tag?", {label_constant(x_, make_, label)}));
    }
    return any.finish();
  }

  Node* both(Node* first, Node* second) {
    return first == nullptr ? second : make_.branch(first, second, make_.constant(JIRD_FALSE));
  }

  Node* test_beyond_atoms(TypeId member) {
    if (member.is_atoms()) return nullptr;
    const TypeNode& node = table_.node(member);
    if (node.kind == TypeKind::Class) return test_class(node);
    if (node.kind == TypeKind::And) return test_all(node.children);
    if (node.kind == TypeKind::Not && is_tested_exactly(node.children[0])) {
      return make_.call(PrimId::is_false, {test_of(node.children[0])});
    }
    if (node.kind == TypeKind::Record || node.kind == TypeKind::Variant) return test_row(node);
    if (node.kind == TypeKind::Handler) {
      return call_support(x_, make_, "effects", "handler?", {make_.reference(value_)});
    }
    if (node.kind == TypeKind::Named && node.binding != nullptr) {
      complete_declaration(x_, *node.binding);
      if (const auto data = declaration_of(table_, node.binding)) return test_data(*data);
    }
    if (node.kind == TypeKind::Where) {
      return both(test_of(node.children[0]),
                  make_.call(predicate_of(node), {make_.reference(value_)}));
    }
    const TypeBits atoms = table_.atoms(member);
    if (const auto length = atoms == types::Pair ? table_.list_length(member) : std::nullopt) {
      return is_list_of_length(value_, *length);
    }
    if (atoms == types::Values) {
      return test_size("%values?", "%values-count", table_.value_count(member));
    }
    if (atoms != types::Vector) return nullptr;
    return test_size("vector?", "vector-length", table_.vector_length(member));
  }

  Node* test_size(const char* predicate, const char* measure, std::optional<size_t> wanted) {
    if (!wanted) return nullptr;
    Node* size = call_primitive(make_, measure, {make_.reference(value_)});
    return both(call_primitive(make_, predicate, {make_.reference(value_)}),
                make_.call(PrimId::eq_p, {size, make_.constant(jird_fixnum(*wanted))}));
  }

  Node* predicate_of(const TypeNode& where) {
    if (where.binding != nullptr) return make_.reference(where.binding);
    if (const std::optional<PrimId> prim = find_prim(where.label)) return make_.primitive(*prim);
    Node* stand_in = make_.primitive(PrimId::list_p);
    x_.diagnostics.report(kUnknownPredicate, stand_in->span, where.label);
    return stand_in;
  }

  Node* is_list_of_length(ast::Variable* list, size_t length) {
    if (length == 0)
      return make_.call(PrimId::eq_p, {make_.reference(list), make_.constant(JIRD_NULL)});
    ast::Variable* rest = make_.variable("rest");
    return both(make_.call(PrimId::pair_p, {make_.reference(list)}),
                make_.let({{rest, make_.call(PrimId::cdr, {make_.reference(list)})}},
                          is_list_of_length(rest, length - 1)));
  }

  void admit(Node* test) {
    test_ = test_ == nullptr ? test : make_.branch(test, make_.constant(JIRD_TRUE), test_);
  }

  void admit_atoms(TypeBits atoms) {
    if ((atoms & kWithoutPredicate) != 0) {
      ShapeTest others(x_, make_, value_);
      others.admit_atoms(types::Any & ~atoms & ~kWithoutPredicate);
      admit(make_.call(PrimId::is_false, {others.finish()}));
      return;
    }
    while (atoms != types::Never) {
      const Prim& widest = *std::ranges::max_element(all_prims(), {}, [&](const Prim& prim) {
        return (prim.tested & ~atoms) == 0 ? std::popcount(prim.tested) : 0;
      });
      admit(make_.call(widest.id, {make_.reference(value_)}));
      atoms &= ~widest.tested;
    }
  }

  Node* finish() { return test_ != nullptr ? test_ : make_.constant(JIRD_FALSE); }

  Expander& x_;
  TypeTable& table_;
  const Builder& make_;
  ast::Variable* value_;
  Node* test_ = nullptr;
};

}  // namespace

Node* test_shape(Expander& x, const Builder& make, ast::Variable* value, TypeId type) {
  return ShapeTest(x, make, value).of(type);
}

Node* check_shape(Expander& x, const Builder& make, ast::Variable* value, TypeId type,
                  const std::string& what) {
  TypeTable& table = x.datums.types();
  Node* test = test_shape(x, make, value, type);
  if (test == nullptr) return nullptr;
  Node* check =
      require(x, make, test, fmt::format("{} must be of type {}", what, table.print(type)), value);
  // Without a test it earns no warning, for code that is not meant to be reached.
  return type == kNeverType ? std::get<ast::If>(check->form).alternative : check;
}

}  // namespace jird
