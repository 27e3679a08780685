#include "testsuite/unit/types/fixture.h"

namespace jird {
namespace {

TEST_F(TypeTest, SubtypesOfAtoms) {
  EXPECT_TRUE(is_subtype("fixnum", "number"));
  EXPECT_FALSE(is_subtype("integer", "fixnum"));
  EXPECT_TRUE(is_subtype("boolean", "(or true false)"));
  EXPECT_TRUE(is_subtype("any", "(or pair (not pair))"));
  EXPECT_TRUE(is_subtype(":fixnum", "(Maybe :integer)"));
  EXPECT_FALSE(is_subtype("(Maybe string)", "string"));
  EXPECT_TRUE(is_subtype("symbol", "(not string)"));
  EXPECT_TRUE(is_subtype("(not number)", "(not fixnum)"));
  EXPECT_FALSE(is_subtype("(not fixnum)", "(not number)"));
  EXPECT_TRUE(is_subtype("(and real (not integer) (not ratnum))", "flonum"));
  EXPECT_TRUE(is_subtype(":string-port", "port"));
}

TEST_F(TypeTest, SubtypesOfContainers) {
  EXPECT_FALSE(is_subtype("any",
                          "(or null boolean void eof char number symbol keyword string bytevector "
                          "port procedure pair vector box)"));
  EXPECT_TRUE(is_subtype("never", "(pair string string)"));
  EXPECT_TRUE(is_subtype("(list fixnum flonum)", "(list-of real)"));
  EXPECT_FALSE(is_subtype("(list-of fixnum)", "pair"));
  EXPECT_FALSE(is_subtype("pair", "list"));
  EXPECT_TRUE(is_subtype("(pair char (list-of char))", "(list-of char)"));
  EXPECT_TRUE(is_subtype("(pair (or char string) null)", "(or (list char) (list string))"));
  EXPECT_FALSE(is_subtype("(list-of (or char string))", "(or (list-of char) (list-of string))"));
  EXPECT_TRUE(is_subtype("(mu e (or null (pair any (pair any e))))", "list"));
  EXPECT_FALSE(is_subtype("list", "(mu e (or null (pair any (pair any e))))"));
  EXPECT_TRUE(is_subtype("(list-of (list-of fixnum))", "(mu t (or fixnum (list-of t)))"));
  EXPECT_TRUE(is_subtype("(vector fixnum flonum)", "(vector-of number)"));
  EXPECT_FALSE(is_subtype("(vector-of fixnum)", "(vector fixnum)"));
  EXPECT_TRUE(is_subtype("(box fixnum)", "(box number)"));
  EXPECT_TRUE(is_subtype("(values fixnum string)", "(values number any)"));
  EXPECT_FALSE(is_subtype("(values fixnum string)", "(list fixnum string)"));
  EXPECT_TRUE(is_subtype("(pair boolean boolean)",
                         "(or (pair true any) (pair any true) (pair false false))"));
  EXPECT_TRUE(is_subtype("(mu t (pair t t))", "never"));
  EXPECT_TRUE(is_subtype(
      "list",
      "(or (mu e (or null (pair any (pair any e)))) (mu o (pair any (or null (pair any o)))))"));
  EXPECT_TRUE(is_subtype("(vector-of never)", "(vector)"));
  EXPECT_FALSE(
      is_subtype("(vector-of (or char string))", "(or (vector-of char) (vector-of string))"));
  EXPECT_TRUE(is_subtype("(box (or char string))", "(or (box char) (box string))"));
  EXPECT_TRUE(is_subtype(":f64vector", ":sequence"));
  EXPECT_FALSE(is_subtype(":pair", ":list"));
}

TEST_F(TypeTest, SubtypesOfArrows) {
  EXPECT_TRUE(is_subtype("(-> number fixnum)", "(-> fixnum number)"));
  EXPECT_FALSE(is_subtype("(-> fixnum fixnum)", "(-> number fixnum)"));
  EXPECT_TRUE(is_subtype("(-> (rest number) number)", "(-> fixnum flonum number)"));
  EXPECT_TRUE(is_subtype("(-> string (opt fixnum) char)", "(-> string char)"));
  EXPECT_FALSE(is_subtype("(-> string char)", "(-> string (opt fixnum) char)"));
  EXPECT_TRUE(is_subtype("(-> string (key pad: char) string)", "(-> string string)"));
  EXPECT_TRUE(is_subtype("(and (-> fixnum fixnum) (-> string string))", "(-> string string)"));
  EXPECT_FALSE(is_subtype("procedure", "(-> any any)"));
  EXPECT_TRUE(is_subtype("(predicate pair)", "(-> any boolean)"));
  EXPECT_TRUE(is_subtype("(-> char ! Ask)", "(-> char ! Ask Log)"));
  EXPECT_FALSE(is_subtype("(-> char ! Ask)", "(-> char)"));
  EXPECT_TRUE(is_subtype("(and (-> char char) (-> char char char))", "(-> char (opt char) char)"));
  EXPECT_FALSE(
      is_subtype("(and (-> char char) (-> char char char))", "(-> char (rest char) char)"));
  EXPECT_TRUE(is_subtype("(-> (rest char) char)", "(-> (opt char) (rest char) char)"));
  EXPECT_FALSE(is_subtype("(-> (opt char) char)", "(-> (rest char) char)"));
  EXPECT_FALSE(is_subtype("(-> string string)", "(-> string (key pad: char) string)"));
  EXPECT_TRUE(is_subtype("(-> (key a: any) (key b: char) void)", "(-> (key a: char) void)"));
  EXPECT_FALSE(is_subtype("(-> (key a: char) void)", "(-> (key a: any) void)"));
  EXPECT_FALSE(is_subtype("(-> any boolean)", "(predicate pair)"));
  EXPECT_FALSE(is_subtype("(predicate fixnum)", "(predicate number)"));
  EXPECT_TRUE(is_subtype("(mu s (-> (pair fixnum s)))", "(mu s (-> (pair number s)))"));
  EXPECT_FALSE(is_subtype("(mu s (-> s fixnum))", "(mu s (-> s number))"));
  EXPECT_FALSE(is_subtype("(-> char ! (State char))", "(-> char ! (State any))"));
  EXPECT_TRUE(is_subtype("(handler Ask any char)", "(handler Ask char any ! Log)"));
  EXPECT_FALSE(is_subtype("(handler Ask char char)", "(handler Log char char)"));
}

TEST_F(TypeTest, SubtypesOfQuantifiers) {
  EXPECT_TRUE(is_subtype("(forall (a) (-> a a))", "(-> string string)"));
  EXPECT_FALSE(is_subtype("(-> string string)", "(forall (a) (-> a a))"));
  EXPECT_FALSE(is_subtype("(forall ((a <= number)) (-> a a))", "(-> string string)"));
  EXPECT_TRUE(is_subtype("(forall (a) (-> (or (pair a string) (pair fixnum a)) a))",
                         "(-> (pair fixnum symbol) symbol)"));
  EXPECT_TRUE(is_subtype("(-> (-> char char) char)", "(-> (forall (a) (-> a a)) char)"));
  EXPECT_FALSE(is_subtype("(-> (forall (a) (-> a a)) char)", "(-> (-> char char) char)"));
  EXPECT_TRUE(
      is_subtype("(exists (s) (pair s (-> s fixnum)))", "(exists (t) (pair t (-> t number)))"));
  EXPECT_TRUE(is_subtype("(forall (a) (-> a a))", "procedure"));
  EXPECT_FALSE(is_subtype("(forall (a) (-> a a))", "(-> char string)"));
  EXPECT_TRUE(is_subtype("(forall (a) (list-of a))", "(list-of char)"));
  EXPECT_TRUE(is_subtype("(forall (a b) (-> a b a))", "(forall (a) (-> a a a))"));
  EXPECT_FALSE(is_subtype("(forall (a) (-> a a a))", "(forall (a b) (-> a b a))"));
  EXPECT_TRUE(is_subtype("(forall (a) (-> a a))", "(forall ((a <= number)) (-> a a))"));
  EXPECT_FALSE(is_subtype("(forall ((a <= number)) (-> a a))", "(forall (a) (-> a a))"));
  EXPECT_TRUE(is_subtype("(forall ((a <= number)) (-> a a))", "(-> fixnum fixnum)"));
  EXPECT_TRUE(is_subtype("(-> number char)", "(forall ((a <= number)) (-> a char))"));
  EXPECT_TRUE(is_subtype("(forall (a b) (-> (-> a b) (list-of a) (list-of b)))",
                         "(-> (-> char string) (list char char) (list-of string))"));
  EXPECT_FALSE(is_subtype("(forall (a b) (-> (-> a b) (list-of a) (list-of b)))",
                          "(-> (-> char string) (list char symbol) list)"));
  EXPECT_TRUE(is_subtype("(forall (a) (-> (Maybe a) a))", "(-> (Maybe char) char)"));
  EXPECT_TRUE(is_subtype("(forall (a) (-> (mu t (or a (pair t t))) (box a)))",
                         "(-> (pair char char) (box char))"));
  EXPECT_TRUE(is_subtype("(forall (r) (-> (forall (s) (-> s r)) r))",
                         "(-> (forall (s) (-> s char)) char)"));
  EXPECT_TRUE(is_subtype("(forall (r) (-> (forall (s) (-> s (box s))) (box r)))",
                         "(-> (forall (s) (-> s (box s))) (box char))"));
  EXPECT_FALSE(is_subtype("(forall (a) (-> (forall (s) (-> a (box s)))))",
                          "(-> (forall (s) (-> s (box s))))"));
  EXPECT_TRUE(is_subtype("(forall (a) (-> (pair (not a) a) a))", "(-> (pair never char) char)"));
  EXPECT_TRUE(is_subtype("(and (forall (a) (-> a a)) (-> char char char))", "(-> string string)"));
  EXPECT_TRUE(is_subtype("(or (forall (a) (-> a a)) false)", "(Maybe (-> char char))"));
  EXPECT_TRUE(is_subtype("(forall (r) (-> (record x: char & r) (record x: char & r)))",
                         "(-> (record x: char y: null) (record x: char y: null))"));
  EXPECT_FALSE(is_subtype("(forall (r) (-> (record x: char & r) (record x: char & r)))",
                          "(-> (record x: char y: null) (record x: char))"));
  EXPECT_TRUE(
      is_subtype("(forall (r) (-> (record x: char & r) char))", "(-> (record x: char) char)"));
  EXPECT_FALSE(
      is_subtype("(forall (r) (-> (record x: char & r) char))", "(-> (record y: char) char)"));
  EXPECT_TRUE(
      is_subtype("(-> (record x: char & _) char)", "(forall (r) (-> (record x: char & r) char))"));
  EXPECT_TRUE(is_subtype("(forall (r) (-> (variant a: char & r) (variant & r)))",
                         "(-> (variant a: char b: null) (variant b: null))"));
  EXPECT_TRUE(is_subtype("(forall (e) (-> (-> char ! & e) char ! & e))",
                         "(-> (-> char ! Ask) char ! Ask)"));
  EXPECT_FALSE(
      is_subtype("(forall (e) (-> (-> char ! & e) char ! & e))", "(-> (-> char ! Ask) char)"));
  EXPECT_TRUE(is_subtype("(forall (e) (-> (-> char ! Ask & e) char ! & e))",
                         "(-> (-> char ! Ask Log) char ! Log)"));
  EXPECT_FALSE(
      is_subtype("(exists (s) (pair s (-> s number)))", "(exists (s) (pair s (-> s fixnum)))"));
  EXPECT_TRUE(is_subtype("(exists ((s <= fixnum)) (box s))", "(exists ((s <= number)) (box s))"));
  EXPECT_FALSE(is_subtype("(exists ((s <= number)) (box s))", "(exists ((s <= fixnum)) (box s))"));
  EXPECT_TRUE(is_subtype("(exists (s) (pair s s))", "pair"));
  EXPECT_TRUE(is_subtype("(forall (a) (=> (Show a) (-> a string)))",
                         "(forall (a) (=> (Eq a) (Show a) (-> a string)))"));
  EXPECT_FALSE(is_subtype("(forall (a) (=> (Show a) (-> a string)))", "(-> any string)"));
}

TEST_F(TypeTest, SubtypesOfRows) {
  EXPECT_TRUE(is_subtype("(record x: fixnum y: string)", "(record x: number & _)"));
  EXPECT_FALSE(is_subtype("(record x: fixnum y: string)", "(record x: fixnum)"));
  EXPECT_TRUE(is_subtype("(variant ok: fixnum)", "(variant err: string ok: number)"));
  EXPECT_FALSE(is_subtype("(variant err: string ok: fixnum)", "(variant ok: fixnum)"));
  EXPECT_TRUE(
      is_subtype("(record x: (or char string))", "(or (record x: char) (record x: string))"));
  EXPECT_FALSE(is_subtype("(record x: char & _)", "(record x: char)"));
  EXPECT_TRUE(is_subtype("(variant a: char b: char)", "(or (variant a: char) (variant b: char))"));
  EXPECT_FALSE(is_subtype("(variant a: char & _)", "(variant a: char b: any)"));
  EXPECT_TRUE(is_subtype("(variant a: char)", "(variant b: char & _)"));
}

TEST_F(TypeTest, SubtypesOfQualifiers) {
  EXPECT_TRUE(is_subtype("(where fixnum odd?)", "(where integer odd?)"));
  EXPECT_FALSE(is_subtype("integer", "(where integer odd?)"));
  EXPECT_TRUE(is_subtype("(cap write port)", "port"));
  EXPECT_FALSE(is_subtype("(cap read port)", "(cap write port)"));
  EXPECT_TRUE(is_subtype("string", "(linear string)"));
  EXPECT_FALSE(is_subtype("(linear string)", "string"));
  EXPECT_TRUE(is_subtype("(where (where fixnum odd?) positive?)", "(where integer odd?)"));
  EXPECT_FALSE(is_subtype("(where integer odd?)", "(where integer even?)"));
  EXPECT_TRUE(is_subtype("(where integer odd?)", "(or (where fixnum odd?) bignum)"));
  EXPECT_TRUE(is_subtype("(cap write fixnum)", "(cap write real)"));
  EXPECT_TRUE(is_subtype("(linear fixnum)", "(linear number)"));
  EXPECT_FALSE(is_subtype("(linear string)", "any"));
  EXPECT_FALSE(is_subtype("(linear string)", "(unused string)"));
  EXPECT_FALSE(is_subtype("(values (linear string) char)", "any"));
  EXPECT_TRUE(is_subtype("(values string char)", "(values (linear string) char)"));
  EXPECT_TRUE(is_subtype("(-> (linear string) char)", "(-> string char)"));
  EXPECT_FALSE(is_subtype("(-> string char)", "(-> (linear string) char)"));
}

TEST_F(TypeTest, SubtypesWithUnknown) {
  EXPECT_TRUE(is_subtype("(list-of ?)", "(list-of string)"));
  EXPECT_FALSE(is_subtype("(list-of ?)", "string"));
  EXPECT_FALSE(is_subtype("(linear string)", "?"));
  EXPECT_TRUE(is_subtype("?", "never"));
  EXPECT_TRUE(is_subtype("any", "?"));
  EXPECT_FALSE(is_subtype("(pair ? ?)", "string"));
  EXPECT_FALSE(is_subtype("(pair ? string)", "(pair char char)"));
  EXPECT_TRUE(is_subtype("(pair char ?)", "(list-of char)"));
  EXPECT_TRUE(is_subtype("(list-of ?)", "(or null (pair char list))"));
  EXPECT_TRUE(is_subtype("(-> ? ?)", "(-> char string)"));
  EXPECT_TRUE(is_subtype("(-> char string)", "(-> ? ?)"));
  EXPECT_TRUE(is_subtype("(record x: ?)", "(record x: char & _)"));
  EXPECT_FALSE(is_subtype("(or ? char)", "string"));
}

TEST_F(TypeTest, Overlaps) {
  EXPECT_TRUE(overlaps("integer", "(or fixnum string)"));
  EXPECT_FALSE(overlaps("symbol", "keyword"));
  EXPECT_FALSE(overlaps("never", "any"));
  EXPECT_TRUE(overlaps("(not string)", "(not symbol)"));
  EXPECT_FALSE(overlaps("fixnum", "(not number)"));
  EXPECT_TRUE(overlaps("(list-of symbol)", "(list-of string)"));
  EXPECT_FALSE(overlaps("(pair any (list-of symbol))", "(list any string)"));
  EXPECT_TRUE(overlaps("pair", "(not list)"));
  EXPECT_FALSE(overlaps("(vector any any)", "(vector any any any)"));
  EXPECT_TRUE(overlaps("(vector-of symbol)", "(vector-of string)"));
  EXPECT_FALSE(overlaps("(values any any)", "number"));
  EXPECT_TRUE(overlaps("(-> fixnum fixnum)", "(-> string string string)"));
  EXPECT_TRUE(overlaps("(record x: any & _)", "(record y: any & _)"));
  EXPECT_FALSE(overlaps("(record x: any)", "(record y: any & _)"));
  EXPECT_TRUE(overlaps("(where integer odd?)", "(where integer even?)"));
  EXPECT_TRUE(overlaps("?", "char"));
  EXPECT_FALSE(overlaps("(forall (a) (-> a a))", "string"));
  EXPECT_TRUE(overlaps("(forall (a) (-> a a))", "(-> char)"));
  EXPECT_FALSE(overlaps("(where integer odd?)", "string"));
  EXPECT_TRUE(overlaps("(cap read port)", "(cap write port)"));
  EXPECT_FALSE(overlaps("(cap read (pair char char))", "(pair string any)"));
  EXPECT_FALSE(overlaps("(variant a: char)", "(variant b: char)"));
  EXPECT_FALSE(overlaps("(variant a: char)", "(record a: char)"));
  EXPECT_TRUE(overlaps("(linear string)", "string"));
  EXPECT_FALSE(overlaps(":f64vector", ":f32vector"));
}

}  // namespace
}  // namespace jird
