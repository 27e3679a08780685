// What the compiler asks of the table, beyond the relations.
#include <deque>

#include "frontend/ast.h"
#include "frontend/types/type_match.h"
#include "runtime/classes/system_types.h"
#include "testsuite/unit/types/fixture.h"

namespace jird {
namespace {

class ClassTypes : public TypeTest {
 protected:
  ClassTypes() {
    declare("shape", class_traits::Struct);
    declare("circle", class_traits::Struct, {"shape"});
    declare("square", class_traits::Struct | class_traits::Final, {"shape"});
    declare("point", class_traits::Struct);
    declare("Named", 0);
    declare("Aged", 0);
    declare("Sealed", class_traits::Final, {"Named"});
    declare("Badge", 0, {"Named", "circle"});
    declare("Drawable", class_traits::View);
    names_["just-shape"] = table_.exactly(names_["shape"]);
  }

  void declare(const std::string& name, ClassTraits traits,
               const std::vector<std::string>& supers = {}) {
    std::vector<TypeId> types;
    types.reserve(supers.size());
    for (const std::string& super : supers) types.push_back(names_[super]);
    names_[name] = table_.declare_class(&descriptors_.emplace_back(), name, traits, types);
  }

  std::deque<ast::Variable> descriptors_;
};

TEST_F(ClassTypes, SubclassesAreSubtypes) {
  EXPECT_TRUE(is_subtype("Badge", "(and shape Named :object)"));
  EXPECT_TRUE(is_subtype("just-shape", "shape"));
  EXPECT_FALSE(is_subtype("shape", "(or circle square just-shape)"));
  EXPECT_FALSE(is_subtype("(and Named circle)", "Badge"));
  EXPECT_EQ(table_.exactly(names_["square"]), names_["square"]);
  EXPECT_EQ(table_.find_class(&descriptors_[1]), names_["circle"]);
}

TEST_F(ClassTypes, OverlapOnlyIfTheyMayShareASubclass) {
  EXPECT_TRUE(overlaps("Named", "Aged"));
  EXPECT_TRUE(overlaps("Named", "point"));
  EXPECT_TRUE(overlaps("shape", "circle"));
  EXPECT_FALSE(overlaps("shape", "point"));
  EXPECT_FALSE(overlaps("Badge", "point"));
  EXPECT_FALSE(overlaps("square", "Named"));
  EXPECT_FALSE(overlaps("Sealed", "Aged"));
  EXPECT_FALSE(overlaps("just-shape", "circle"));
  EXPECT_FALSE(overlaps("Drawable", "Named"));
  EXPECT_FALSE(overlaps("Named", "(or pair (record & _))"));
}

TEST_F(ClassTypes, Refine) {
  EXPECT_EQ(refine("(Maybe shape)", "circle"), "circle");
  EXPECT_EQ(refine("(or circle square point)", "(not shape)"), "point");
  EXPECT_EQ(refine("(and shape (not circle))", "square"), "square");
  EXPECT_EQ(refine("(and shape (not circle))", "(not square)"),
            "(and (not (or circle square)) shape)");
  EXPECT_EQ(normal("(or circle (and shape (not circle)))"), "shape");
  EXPECT_EQ(normal("(or circle (not circle))"), "any");
  EXPECT_EQ(table_.class_of(parse("(or square Badge)")), names_["shape"]);
  EXPECT_EQ(table_.class_of(parse("(and Named circle (not Badge))")).has_value(), true);
  EXPECT_EQ(table_.class_of(parse("(Maybe circle)")), std::nullopt);
}

TEST_F(TypeTest, EachSystemClassHasItsOwnType) {
  std::map<TypeId, std::string_view> seen;
  for (const SystemClass& row : system_classes()) {
    const TypeId type = table_.system_class(row.name).value();
    EXPECT_TRUE(seen.emplace(type, row.name).second) << row.name << " is " << seen[type];
    EXPECT_EQ(parse(table_.print(type)), type) << row.name;
  }
}

TEST_F(TypeTest, EqualNormalFormsAreOneNode) {
  EXPECT_EQ(parse("(forall (x y) (-> (or x y) y ! B A))"),
            parse("(forall (p q) (-> (or q p) p ! A B))"));
  EXPECT_EQ(parse("(or (box char) (list char))"), parse("(or (pair char null) (box char))"));
  EXPECT_EQ(parse("(Maybe integer)"), TypeId::of(types::False | types::Integer));
}

TEST_F(TypeTest, NodesCarryOverToAnotherTable) {
  TypeTable other;
  other.box(TypeId::of(types::Char));
  const std::function<TypeId(TypeId)> carry = [&](TypeId type) {
    if (type.is_atoms()) return type;
    TypeNode node = table_.node(type);
    for (TypeId& child : node.children) child = carry(child);
    return other.intern(std::move(node));
  };
  const TypeId type =
      parse("(forall (a) (-> (or (list a) (box char)) (key k: :f32vector) (mu t (list-of t))))");
  EXPECT_EQ(other.print(carry(type)), table_.print(type));
}

TEST_F(TypeTest, Projections) {
  const TypeId lists = parse("(or false (list char string) (pair symbol (list-of fixnum)))");
  EXPECT_EQ(table_.car(lists), parse("(or char symbol)"));
  EXPECT_EQ(table_.list_element(lists), parse("(or char string symbol fixnum)"));
  EXPECT_EQ(table_.car(parse("char")), kNeverType);
  EXPECT_EQ(table_.list_length(parse("(or (list char char) (list null any))")), 2U);
  EXPECT_EQ(table_.list_length(lists), std::nullopt);
  EXPECT_EQ(table_.vector_length(parse("(Maybe (vector char any))")), 2U);
  EXPECT_EQ(table_.vector_element(parse("(vector char)"), 1), kNeverType);
  EXPECT_EQ(table_.value_count(parse("(values)")), 0U);
  EXPECT_EQ(table_.value_count(lists), 1U);
  EXPECT_EQ(table_.value_count(kAnyType), std::nullopt);
  EXPECT_EQ(table_.nth_value(parse("(or char (values null string))"), 0), parse("(or char null)"));
}

TEST_F(TypeTest, ContentsAreForgottenEverywhere) {
  const auto forget = [&](const char* text) {
    return table_.print(table_.forget_contents(parse(text)));
  };
  EXPECT_EQ(forget("(or false (list-of char) (vector char char))"),
            "(or null false (vector any any) pair)");
  EXPECT_EQ(forget("(not list)"), "(not null)");
  EXPECT_EQ(forget("(not (vector any))"), "(not (vector any))");
  EXPECT_EQ(forget("(values (box char) char)"), "(values box char)");
  EXPECT_EQ(forget("(-> list (pair char char))"), "(-> list pair)");
  const TypeId nested = parse("(list (vector char))");
  EXPECT_EQ(table_.forget_contents(nested, types::Vector), parse("(list (vector any))"));
  EXPECT_EQ(table_.forget_contents(nested, types::Never, true), parse("(list vector)"));
  const TypeId tree = parse("(mu t (or char (pair t t)))");
  EXPECT_EQ(table_.forget_contents(tree, types::Vector), tree);
}

TEST_F(TypeTest, AGrowingListWidensToAListType) {
  TypeId loop = parse("null");
  for (int i = 0; i < 3; ++i) loop = table_.widen(loop, table_.pair(parse("char"), loop));
  EXPECT_EQ(table_.print(loop), "(list-of char)");
}

TEST_F(TypeTest, AMatchSolvesVariables) {
  const auto call = [&](const char* procedure, const std::vector<const char*>& arguments) {
    TypeMatch match(table_);
    const ArrowType arrow = table_.as_arrow(match.instantiate(parse(procedure))).value();
    for (size_t i = 0; i < arguments.size(); ++i) {
      if (!match.overlaps(parse(arguments[i]), arrow.parameter(i))) return std::string("fails");
    }
    return table_.print(match.solve(arrow.result));
  };
  const char* car = "(forall (a) (-> (pair a any) a))";
  EXPECT_EQ(call(car, {"(Maybe (list-of char))"}), "char");
  EXPECT_EQ(call(car, {"any"}), "any");
  EXPECT_EQ(call(car, {"char"}), "fails");
  const char* append = "(forall (a) (-> (rest (list-of a)) (list-of a)))";
  EXPECT_EQ(call(append, {"null"}), "null");
  EXPECT_EQ(call(append, {"(list char)", "(list-of string)"}), "(list-of (or char string))");
  const char* map = "(forall (a b) (-> (-> a b) (list-of a) (list-of b)))";
  EXPECT_EQ(call(map, {"(-> char string)", "(list char)"}), "(list-of string)");
  EXPECT_EQ(call(map, {"any", "(list char)"}), "list");
  EXPECT_EQ(call("(forall ((a <= real)) (-> a a))", {"(Maybe flonum)"}), "flonum");
}

TEST_F(TypeTest, AMatchUndoesWhatFails) {
  TypeMatch match(table_);
  const TypeId a = names_["a"] = match.new_variable();
  EXPECT_FALSE(match.subtype(parse("(pair char char)"), parse("(pair a string)")));
  EXPECT_FALSE(match.subtype(parse("(box a)"), a));
  EXPECT_TRUE(match.subtype(parse("char"), parse("(not (box a))")));
  EXPECT_EQ(match.mark(), 0U);
  EXPECT_TRUE(match.subtype(parse("(box char)"), parse("(box a)")));
  EXPECT_EQ(match.solve(a), parse("char"));
  const uint64_t before = match.generation();
  match.undo(0);
  EXPECT_GT(match.generation(), before);
  EXPECT_EQ(match.solve(a), kAnyType);
}

}  // namespace
}  // namespace jird
