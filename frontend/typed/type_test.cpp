#include "frontend/typed/type_test.h"

#include <algorithm>
#include <bit>

#include "frontend/classes/annotation.h"
#include "frontend/types/type_table.h"

namespace jird {
namespace {

using ast::Node;

constexpr TypeBits kWithoutPredicate = types::Other | types::Undefined;

class ShapeTest {
 public:
  ShapeTest(const Builder& make, ast::Variable* value) : make_(make), value_(value) {}

  void admit(Node* test) {
    test_ = test_ == nullptr ? test : make_.branch(test, make_.constant(JIRD_TRUE), test_);
  }

  void admit_atoms(TypeBits atoms) {
    if ((atoms & kWithoutPredicate) != 0) {
      ShapeTest others(make_, value_);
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

 private:
  const Builder& make_;
  ast::Variable* value_;
  Node* test_ = nullptr;
};

}  // namespace

Node* check_shape(Expander& x, const Builder& make, ast::Variable* value, TypeId type,
                  const std::string& what) {
  TypeTable& table = x.datums.types();
  ShapeTest test(make, value);
  TypeBits atoms = types::Never;
  for (const TypeId member : table.members(table.erase(type))) {
    if (table.kind(member) == TypeKind::Class && table.node(member).binding != nullptr) {
      test.admit(make.call(PrimId::record_p,
                           {make.reference(value), make.reference(table.node(member).binding)}));
    } else {
      atoms |= table.atoms(member) & types::Any;
    }
  }
  if (atoms == types::Any) return nullptr;
  test.admit_atoms(atoms);
  return require(x, make, test.finish(),
                 fmt::format("{} must be of type {}", what, table.print(type)), value);
}

}  // namespace jird
