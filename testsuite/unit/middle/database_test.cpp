// What the database covers, and what it says of particular calls.
#include <variant>

#include "frontend/reader.h"
#include "frontend/types/type_parser.h"
#include "testsuite/unit/middle/database_fixture.h"

namespace jird::ir {
namespace {

class OutcomeTest : public DatabaseTest {
 protected:
  const Entry* entry_of(const Meaning& meaning) {
    if (const auto* prim = std::get_if<PrimId>(&meaning)) return database_.find_entry(*prim);
    return database_.find_entry(*std::get<ast::Variable*>(meaning));
  }

  // Takes a call of an export of (scheme base). An argument is a type, a fixnum or a string.
  Outcome outcome(const std::string& text) {
    const SourceFile& file = session_.sources.add("call", text, false);
    const auto items = read_syntax(file, false, vm_, store_, session_.diagnostics).value();
    std::vector<Type> args;
    for (Syntax* item : SyntaxList(items).subspan(1)) {
      args.push_back(
          item->kind() == Syntax::Kind::Atom
              ? Type::of_floating(program_, program_.constant(datums_[item->atom()]))
              : Type::from(table_, parse_type(item, datums_, session_.diagnostics).value()));
    }
    const auto& exports = module("scheme/base").exports();
    const auto callee = std::ranges::find(exports, items[0]->name()->symbol,
                                          [](const Export& item) { return item.name->symbol; });
    return database_.outcome_of(*entry_of(callee->meaning), args, program_);
  }

  std::string print(const Type& type) { return table_.print(type.described()); }
  std::string print(const std::vector<Type>& types) {
    std::string text;
    for (const Type& type : types) text += (text.empty() ? "" : " ") + print(type);
    return text;
  }
  std::string result(const std::string& text) { return print(outcome(text).result); }
  std::string failure(const std::string& text) { return outcome(text).failure.value_or(""); }

  SyntaxStore store_{datums_};
};

TEST_F(OutcomeTest, EveryPrimitiveHasAType) {
  for (const Prim& prim : all_prims()) {
    EXPECT_EQ(table_.atoms(database_.type_of(*database_.find_entry(prim.id))), types::Procedure)
        << prim.name;
  }
}

TEST_F(OutcomeTest, EveryStandardProcedureHasAType) {
  for (const char* library : {"base", "char", "complex", "cxr", "file", "inexact",
                              "process-context", "read", "time", "write"}) {
    for (const Export& item : module(std::string("scheme/") + library).exports()) {
      if (!std::holds_alternative<ast::Variable*>(item.meaning)) continue;
      EXPECT_NE(entry_of(item.meaning), nullptr) << datums_.name(item.name->symbol);
    }
  }
}

TEST_F(OutcomeTest, EveryEntryNamesSomething) {
  for (const auto& [id, texts] : entry_texts()) {
    for (const auto& [name, text] : texts) {
      if (id == kPrimitivesModule) {
        EXPECT_TRUE(find_prim(name)) << name;
      } else {
        const ast::Variable* variable = find_variable(module(id), name);
        ASSERT_NE(variable, nullptr) << name;
        EXPECT_EQ(table_.atoms(database_.type_of(*database_.find_entry(*variable))),
                  types::Procedure);
      }
    }
  }
}

TEST_F(OutcomeTest, AUsersProcedureIsNotTheLibrarys) {
  Module own;
  own.id = "jird/lists";
  EXPECT_EQ(database_.find_entry(ast::Variable{.name = "cadr", .module = &own}), nullptr);
  EXPECT_EQ(database_.find_entry(ast::Variable{.name = "cadr"}), nullptr);
}

TEST_F(OutcomeTest, ResultsFollowShapes) {
  EXPECT_EQ(result("reverse (list fixnum string)"), "(list string fixnum)");
  EXPECT_EQ(result("reverse (list-of char)"), "(list-of char)");
  EXPECT_EQ(result("append (list fixnum) (list char) symbol"), "(pair fixnum (pair char symbol))");
  EXPECT_EQ(result("list-ref (list fixnum string) 1"), "string");
  EXPECT_EQ(result("list-ref (list fixnum string) fixnum"), "(or fixnum string)");
  EXPECT_EQ(result("list-tail (pair char (pair char eof)) 2"), "eof");
  EXPECT_EQ(result("make-vector 2 flonum"), "(vector flonum flonum)");
  EXPECT_EQ(result("make-vector 100000 flonum"), "(vector-of flonum)");
  EXPECT_EQ(table_.vector_length(outcome("make-vector 200").result.described()), 200);
  EXPECT_EQ(result("vector-ref (vector fixnum symbol) 1"), "symbol");
  EXPECT_EQ(result("cadr (list fixnum char)"), "char");
  EXPECT_EQ(result("assq any (list-of (pair symbol char))"), "(or false (pair symbol char))");
  EXPECT_EQ(outcome("length (list any any)").result.range, (Range{2, 2}));
}

TEST_F(OutcomeTest, ArithmeticFollowsTheRuntime) {
  EXPECT_EQ(result("+ fixnum fixnum"), "integer");
  EXPECT_EQ(result("+ flonum fixnum ratnum"), "flonum");
  EXPECT_EQ(result("* fixnum flonum"), "(or fixnum flonum)");
  EXPECT_EQ(result("abs flonum"), "flonum");
  EXPECT_EQ(result("round (or fixnum ratnum)"), "integer");
  EXPECT_EQ(result("expt fixnum 2"), "integer");
}

TEST_F(OutcomeTest, ReturningProvesOnlyWhatIsChecked) {
  EXPECT_EQ(print(outcome("length any").proven), "list");
  EXPECT_EQ(print(outcome("memq any any").proven), "any (or null pair)");
  EXPECT_EQ(print(outcome("list-tail any any").proven), "any fixnum");
  EXPECT_EQ(print(outcome("append any any").proven), "list any");
  EXPECT_EQ(print(outcome("for-each any any").proven), "procedure (or null pair)");
}

TEST_F(OutcomeTest, TestsProveFactsAndAreDecided) {
  EXPECT_EQ(print(outcome("integer? any").if_true), "(or integer flonum)");
  EXPECT_EQ(result("integer? fixnum"), "true");
  EXPECT_EQ(result("integer? flonum"), "boolean");
  EXPECT_EQ(result("list? (pair any char)"), "false");
  EXPECT_EQ(result("zero? 0"), "true");
  EXPECT_EQ(result("negative? 3"), "false");
  EXPECT_EQ(result("eqv? char symbol"), "false");
}

TEST_F(OutcomeTest, SaysWhyACallMustFail) {
  EXPECT_EQ(failure("cons any"), "takes 2 arguments, but gets 1");
  EXPECT_EQ(failure("string-copy"), "takes 1 to 3 arguments, but gets 0");
  EXPECT_EQ(failure("string-append string symbol"),
            "needs a string as argument 2, but gets a symbol");
  EXPECT_EQ(failure("string-ref \"abc\" 3"), "needs an index below 3, but gets 3");
  EXPECT_EQ(failure("substring \"abc\" 1 4"), "needs an end of at most 3, but gets 4");
  EXPECT_EQ(failure("list-ref (list any any) 2"),
            "needs a list of at least 3 elements, but gets one of 2");
  EXPECT_EQ(failure("quotient any 0"), "divides by an exact zero");
  EXPECT_EQ(failure("integer->char 55296"), "is not defined for 55296");
  EXPECT_EQ(failure("/ any flonum"), "");
  EXPECT_EQ(failure("length (list-of string)"), "");
}

TEST_F(OutcomeTest, NamesOnlyTheCallsThatAreCertain) {
  EXPECT_EQ(print(outcome("apply any char (list string)").invokes.value().args), "char string");
  EXPECT_EQ(print(outcome("map any (pair char any) (list eof)").invokes.value().args), "char eof");
  EXPECT_FALSE(outcome("map any (list-of char)").invokes);
  EXPECT_FALSE(outcome("apply any (list-of char)").invokes);
}

TEST_F(OutcomeTest, OnlyStoresAndCallsAreUnclean) {
  EXPECT_TRUE(outcome("string-set! any any any").is_clean);
  EXPECT_TRUE(outcome("write-string any").is_clean);
  EXPECT_FALSE(outcome("set-car! any any").is_clean);
  EXPECT_FALSE(outcome("vector-fill! any any").may_escape);
  EXPECT_TRUE(outcome("for-each any any").may_escape);
}

}  // namespace
}  // namespace jird::ir
