// A restored module means what the expanded one did.
#include "testsuite/unit/interface/fixture.h"

namespace jird {
namespace {

using testing::HasSubstr;
using testing::Not;
using RoundTrip = InterfaceTest;

TEST_F(RoundTrip, KeepsEveryKindOfNode) {
  write_library("a", "", "f", R"(
    (define count 0)
    (define (f x . rest)
      (define (inner y) (if y (second x) (size (car rest))))
      (set! count (cons x count))
      (let ((z (swap x))) (set! z inner) (z x))))");
  write("main.scm", "(import (scheme base) (a)) (f (cons 1 2))");
  EXPECT_THAT(round_trip(), HasSubstr("inner"));
}

TEST_F(RoundTrip, KeepsEveryKindOfConstant) {
  main_ = "main.ss";
  write("a.ss", R"((export #t)
    (def all '(1 -2 1.5 1e300 123456789012345678901234567890 -1/3 1+2i #\λ "narrow" "wide λ" ""
               sym |a b| key: #t #!void #!eof #() #(1 #(2)) #u8(1 2) #f64(1.5) #&(boxed) (a . b))))");
  write("main.ss", R"((import "a") (car all))");
  EXPECT_THAT(round_trip(), HasSubstr("123456789012345678901234567890 -1/3 1+2i"));
}

TEST_F(RoundTrip, KeepsSharingAndCycles) {
  write_library("a", "", "data ring", R"(
    (define data '(#0=(1 2) #0# #1=#(a #1#)))
    (define-syntax ring (syntax-rules () ((_) '#2=(x y . #2#)))))");
  write("main.scm", "(import (scheme base) (a)) (cons data (ring))");
  round_trip();
  in_session(search_path(), [&](Session& session) {
    session.frontend.expander().libraries.load_path().add_first(path(""));
    Module* module = session.frontend.load_module("a");
    const Value data = session.datums[std::get<ast::Constant>(module->step(0).value->form).datum];
    EXPECT_EQ(JIRD_CAR(data), JIRD_CAR(JIRD_CDR(data)));
    const Value vector = JIRD_CAR(JIRD_CDR(JIRD_CDR(data)));
    EXPECT_EQ(jird_vector_items(vector)[1], vector);
  });
}

TEST_F(RoundTrip, KeepsTheIdentityOfALiteralAcrossModules) {
  write_library("a", "", "text", R"((define-syntax text (syntax-rules () ((_) "shared"))))");
  write_library("b", "(a)", "b", "(define b (text))");
  write_library("c", "(a)", "c", "(define c (text))");
  write("main.scm", "(import (b) (c))");
  round_trip();
  in_session(search_path(), [&](Session& session) {
    const ast::Program program = Linker().link(*session.frontend.load_program(path(main_)));
    ASSERT_EQ(program.top_level.size(), 2);
    EXPECT_EQ(std::get<ast::Constant>(program.top_level[0].value->form).datum,
              std::get<ast::Constant>(program.top_level[1].value->form).datum);
  });
}

TEST_F(RoundTrip, KeepsTheIdentityOfAnUninternedSymbol) {
  main_ = "main.ss";
  write("stdlib/std/secret.ss", R"((export secret)
    (defsyntax (define-secret stx)
      (syntax-case stx ()
        ((_ name) [#'defrule [#'name] [#'quote (string->uninterned-symbol "hush")]])))
    (define-secret secret))");
  write("a.ss", "(import :std/secret) (export a) (def a (secret))");
  write("main.ss", R"((import :std/secret "a") (secret) 'hush)");
  EXPECT_THAT(round_trip(), Not(HasSubstr("error")));
  in_session(search_path(), [&](Session& session) {
    const ast::Program program = Linker().link(*session.frontend.load_program(path(main_)));
    ASSERT_EQ(program.top_level.size(), 3);
    const auto datum = [&](size_t step) {
      return std::get<ast::Constant>(program.top_level[step].value->form).datum;
    };
    EXPECT_EQ(datum(0), datum(1));
    EXPECT_NE(datum(0), datum(2));
  });
}

TEST_F(RoundTrip, KeepsMarksAcrossModules) {
  write_library("a", "", "define-counter", R"(
    (define-syntax define-counter
      (syntax-rules ()
        ((_ define-getter)
         (begin (define hidden 'first)
                (define-syntax define-getter
                  (syntax-rules () ((_ get) (define-syntax get (syntax-rules () ((_) hidden)))))))))))");
  write_library("b", "(a)", "one two",
                "(define-counter one) (define-counter two) (define hidden 0)");
  write_library("c", "(b)", "get-one get-two", "(one get-one) (two get-two)");
  write("main.scm", "(import (scheme base) (c)) (define hidden 1) (eq? (get-one) (get-two))");
  EXPECT_THAT(round_trip(), Not(HasSubstr("error")));
}

TEST_F(RoundTrip, RestoresARecursiveMacro) {
  write_library("a", "", "chain", R"(
    (define-syntax chain (syntax-rules () ((_) '()) ((_ x y ...) (cons x (chain y ...))))))");
  write("main.scm", "(import (a)) (chain 1 2 3)");
  EXPECT_THAT(round_trip(), Not(HasSubstr("error")));
}

TEST_F(RoundTrip, SeesAnAssignmentFromAnotherModule) {
  write_library("a", "", "get put!", R"(
    (define state 1)
    (define (get) state)
    (define-syntax put! (syntax-rules () ((_ x) (set! state x)))))");
  write_library("b", "(a)", "", "(put! 2)");
  write("main.scm", "(import (a) (b)) (get)");
  round_trip();
  in_session(search_path(), [&](Session& session) {
    session.frontend.load_program(path(main_));
    EXPECT_TRUE(session.frontend.load_module("a")->variable(0)->assigned);
  });
}

TEST_F(RoundTrip, KeepsNestedModulesAndPhases) {
  main_ = "main.ss";
  write("a.ss", R"((export inner (import: inner) (for-syntax (import: :scheme/base)))
    (module inner (export deep twice)
      (def (deep) 'deep)
      (defrule (twice x) (cons x (deep))))
    (import inner))");
  write("main.ss", R"((import "a") (import (prefix-in inner i.)) (cons (twice 1) (i.deep)))");
  EXPECT_THAT(round_trip(), Not(HasSubstr("error")));
}

TEST_F(RoundTrip, GivesTheSameMessages) {
  write("part.scm", "(define-syntax broken (syntax-rules () ((_ x) (if))))");
  write_library("a", "", "broken strict",
                R"((include "part.scm") (define private 1)
                   (define-syntax strict (syntax-rules () ((_ x) (missing x)))))");
  write("main.scm", "(import (a))\n(broken 1)\n(strict)\n(strict 1)\nprivate");
  const std::string text = round_trip();
  for (const char* phrase : {"part.scm:1:", "a.sld:3:", "does not export it"}) {
    EXPECT_THAT(text, HasSubstr(phrase));
  }
}

TEST_F(RoundTrip, TakesLongAndDeepData) {
  std::string deep(90'000, '(');
  deep.append(90'000, ')');
  std::string numbers;
  for (int i = 0; i < 50'000; ++i) numbers += " 1";
  write_library("a", "", "",
                fmt::format("(define-syntax m (syntax-rules () ((_) '({0}))))"
                            "(define x '{1}) (define y (m))",
                            numbers, deep));
  write("main.scm", "(import (a))");
  round_trip();
}

TEST_F(RoundTrip, LoadsOnlyWhatANameLeadsTo) {
  write("main.scm", "(import (scheme base))");
  round_trip();
  in_session(search_path(), [&](Session& session) {
    Expander& x = session.frontend.expander();
    Module* base = session.frontend.load_module("scheme/base");
    EXPECT_EQ(x.libraries.modules().size(), 1);
    EXPECT_EQ(base->find_export(x.store.name("absent")), nullptr);
    EXPECT_EQ(x.nodes.variables.size(), 0);

    const auto* second = std::get<ast::Variable*>(*base->find_export(x.store.name("second")));
    EXPECT_EQ(x.libraries.modules().size(), 2);
    EXPECT_EQ(x.nodes.variables.size(), 1);
    EXPECT_EQ(second->module->step_head(0).variable, second);
    EXPECT_EQ(x.nodes.nodes.size(), 0);
    EXPECT_NE(second->module->step(0).value, nullptr);
  });
}

TEST_F(RoundTrip, EmbeddedInterfacesNeedNoFiles) {
  write_library("a", "", "m",
                "(define (f x) (second x)) (define-syntax m (syntax-rules () ((_) f)))");
  write("main.scm", "(define-library (inline) (import (a)) (export m)) (import (inline)) (m)");
  std::vector<std::pair<EmbeddedInterface, std::string>> carried;
  in_session(search_path(false), [&](Session& session) {
    Module* main = session.frontend.load_program(path(main_));
    for (const auto& each : session.frontend.interfaces().bundle({main})) {
      carried.emplace_back(each, each.bytes);
    }
  });
  std::filesystem::remove_all(path("stdlib"));
  std::filesystem::remove(path("a.sld"));
  in_session({}, [&](Session& session) {
    for (const auto& [each, bytes] : carried) {
      session.frontend.interfaces().embed({each.id, each.path, bytes});
    }
    write("other.scm", "(import (scheme base) (inline)) ((m) (swap (cons 1 2)))");
    const Outcome outcome = compile_in(session, path("other.scm"));
    EXPECT_THAT(outcome.text, Not(HasSubstr("error")));
    EXPECT_EQ(outcome.restored, (Ids{"a", "inline", "jird/pairs", "jird/sizes", "scheme/base"}));
  });
}

}  // namespace
}  // namespace jird
