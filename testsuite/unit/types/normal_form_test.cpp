#include "testsuite/unit/types/fixture.h"

namespace jird {
namespace {

TEST_F(TypeTest, OddNamesPrintBetweenBars) {
  for (const char* type :
       {"(-> any ! ||)", "(-> any ! (|1| char))", "(where any |a b|)", R"((cap |a\|\n| char))",
        "(record |a b|: char)", "(-> (key |(|: char) any)"}) {
    EXPECT_EQ(normal(type), type);
  }
}

TEST_F(TypeTest, NormalForms) {
  EXPECT_EQ(normal("(or string (or fixnum string) never)"), "(or fixnum string)");
  EXPECT_EQ(normal("(or flonum bignum ratnum fixnum)"), "real");
  EXPECT_EQ(normal("(not (not char))"), "char");
  EXPECT_EQ(normal("(pair char (pair string null))"), "(list char string)");
  EXPECT_EQ(normal("(or null (pair char (list-of char)))"), "(list-of char)");
  EXPECT_EQ(normal("(pair string (and char symbol))"), "never");
  EXPECT_EQ(normal("(Maybe (Maybe :fixnum))"), "(or false fixnum)");
  EXPECT_EQ(normal("((lambda (f a) (f (f a))) list-of char)"), "(list-of (list-of char))");
  EXPECT_EQ(normal("(forall (x y z) (-> z y z))"), "(forall (a b) (-> a b a))");
  EXPECT_EQ(normal("(record y: char x: (or true false))"), "(record x: boolean y: char)");
  EXPECT_EQ(normal("(or list (not list))"), "any");
  EXPECT_EQ(normal("(or (pair char any) (pair (not char) any))"), "pair");
  EXPECT_EQ(normal("(or (not list) null)"), "(not (pair any list))");
  EXPECT_EQ(normal("(not (and list (not null)))"), "(not (pair any list))");
  EXPECT_EQ(normal("(or box vector pair port string null (list char))"),
            "(or null string port box pair vector)");
  EXPECT_EQ(normal("(or (list-of char) (list char) null)"), "(list-of char)");
  EXPECT_EQ(normal("(mu l (or (pair char l) null))"), "(list-of char)");
  EXPECT_EQ(normal("(mu l char)"), "char");
  EXPECT_EQ(normal("(mu t (or fixnum (pair t t) (pair t char)))"),
            "(mu a (or fixnum (pair a a) (pair a char)))");
  EXPECT_EQ(
      normal("(or fixnum (pair (mu t (or fixnum (pair t t))) (mu u (or fixnum (pair u u)))))"),
      "(mu a (or fixnum (pair a a)))");
  EXPECT_EQ(normal("(values char)"), "char");
  EXPECT_EQ(normal(normal("((lambda (e) (-> char ! & e)) ?)")), "(-> char ! & ?)");
  EXPECT_EQ(normal("(list-of never)"), "null");
  EXPECT_EQ(normal("(vector-of *)"), "vector");
  EXPECT_EQ(normal("(forall (x) (forall (y) (-> y x)))"), "(forall (a b) (-> a b))");
  EXPECT_EQ(normal("(forall (x y) (-> (or x y) y))"), "(forall (a b) (-> (or a b) a))");
  EXPECT_EQ(normal("(forall (x (y <= (list-of x)) z) (-> y y))"),
            "(forall ((a <= (list-of b)) b) (-> a a))");
  EXPECT_EQ(normal("(forall (x) (-> (forall (y) (-> y x)) x))"),
            "(forall (a) (-> (forall (b) (-> b a)) a))");
  EXPECT_EQ(normal("(forall (x) (-> (or x any) char))"), "(-> any char)");
  EXPECT_EQ(normal("((lambda (f) (forall (x) (-> x (f x)))) (lambda (y) (forall (x) (-> x y))))"),
            "(forall (a) (-> a (forall (b) (-> b a))))");
  EXPECT_EQ(normal("((lambda (f) (f char char)) pair)"), "(pair char char)");
  EXPECT_EQ(normal("(forall (f x) (-> x (f x)))"), "(forall (a b) (-> a (b a)))");
  EXPECT_EQ(
      normal(
          "(forall (e) (-> char (key z: char) (key a: char) void ! Log (State char) Ask Log & e))"),
      "(forall (a) (-> char (key a: char) (key z: char) void ! Ask Log (State char) & a))");
  EXPECT_EQ(normal("(forall (r x) (=> (lacks r y:) (Show x) (-> (record y: x & r) x)))"),
            "(forall (a b) (=> (Show a) (lacks b y:) (-> (record y: a & b) a)))");
  EXPECT_EQ(normal("(where (where char q?) p?)"), "(where (where char p?) q?)");
  EXPECT_EQ(normal("(where never odd?)"), "never");
  EXPECT_EQ(normal("(variant b: never a: char)"), "(variant a: char)");
  EXPECT_EQ(normal("(mu l (or null (pair char l) (pair string l)))"), "(list-of (or char string))");
}

TEST_F(TypeTest, Refine) {
  EXPECT_EQ(refine("(list-of symbol)", "pair"), "(pair symbol (list-of symbol))");
  EXPECT_EQ(refine("(list-of symbol)", "(not pair)"), "null");
  EXPECT_EQ(refine("any", "list"), "list");
  EXPECT_EQ(refine("(or symbol number)", "symbol"), "symbol");
  EXPECT_EQ(refine("number", "(not integer)"), "(or ratnum flonum cpxnum)");
  EXPECT_EQ(refine("(Maybe string)", "(not false)"), "string");
  EXPECT_EQ(refine("string", "pair"), "never");
  EXPECT_EQ(refine("(list fixnum number)", "(list number flonum)"), "(list fixnum flonum)");
  EXPECT_EQ(refine("(list-of (or char string))", "(list-of (or string symbol))"),
            "(list-of string)");
  EXPECT_EQ(refine("(pair boolean any)", "(not (pair false any))"), "(pair true any)");
  EXPECT_EQ(refine("(mu t (or fixnum (pair t t)))", "(not pair)"), "fixnum");
  EXPECT_EQ(refine("(vector-of number)", "(vector any flonum)"), "(vector number flonum)");
  EXPECT_EQ(refine("pair", "(not list)"), "(pair any (not list))");
  EXPECT_EQ(refine("list", "(not null)"), "(pair any list)");
  EXPECT_EQ(refine("(list-of char)", "(list any any)"), "(list char char)");
  EXPECT_EQ(refine("(list-of char)", "(not (list any))"),
            "(or null (pair char (pair char (list-of char))))");
  EXPECT_EQ(refine("(mu t (or integer (pair t t)))", "(mu t (or fixnum char (pair t t)))"),
            "(mu a (or fixnum (pair a a)))");
  EXPECT_EQ(refine("(list-of char)", "(mu e (or null (pair any (pair any e))))"),
            "(mu a (or null (pair char (pair char a))))");
  EXPECT_EQ(refine("list", "(not (list-of char))"), "(and (not (list-of char)) list)");
  EXPECT_EQ(refine("(record x: number & _)", "(record y: char & _)"),
            "(record x: number y: char & _)");
  EXPECT_EQ(refine("(record x: boolean y: char)", "(not (record x: true & _))"),
            "(record x: false y: char)");
  EXPECT_EQ(refine("(variant a: char b: real)", "(variant b: integer c: char)"),
            "(variant b: integer)");
  EXPECT_EQ(refine("(variant a: char b: real)", "(not (variant b: any))"), "(variant a: char)");
  EXPECT_EQ(refine("(where integer odd?)", "fixnum"), "(where fixnum odd?)");
  EXPECT_EQ(refine("(not char)", "(not list)"), "(not (or char list))");
  EXPECT_EQ(refine("(box boolean)", "(not (box true))"), "(box false)");
  EXPECT_EQ(refine("procedure", "(-> char char)"), "(-> char char)");
  EXPECT_EQ(refine("(-> string string)", "(-> char char)"),
            "(and (-> char char) (-> string string))");
}

}  // namespace
}  // namespace jird
