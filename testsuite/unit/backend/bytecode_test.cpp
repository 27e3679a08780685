// The life of bytecode, and calls from C++. The programs of the other suites test the instructions.
#include <gmock/gmock.h>
#include <gtest/gtest.h>

#include <string>

#include "backend/evaluator/session.h"
#include "backend/files.h"
#include "driver/temporary_folder.h"
#include "runtime/bytecode/store.h"
#include "runtime/control/reentry.h"
#include "runtime/control/report.h"
#include "runtime/io/printer.h"
#include "runtime/state.h"

namespace jird {
namespace {

using testing::HasSubstr;

// Calls a thunk from C++, and passes on its result or what it raised.
Value call_back(Vm* vm, Value thunk, Value /*unused*/, Value /*unused*/) {
  const Outcome outcome = call(vm, thunk);
  return outcome.was_raised ? fail_raising(vm, outcome.value) : outcome.value;
}
JIRD_REENTRANT(call_back, call_back)

class BytecodeTest : public testing::Test {
 protected:
  std::filesystem::path write_stdlib() {
    std::filesystem::path stdlib = folder_.path() / "stdlib";
    std::filesystem::create_directories(stdlib / "scheme");
    write_whole_file(stdlib / "scheme/base.sld", R"(
      (define-library (scheme base)
        (import (jird core))
        (export define lambda let begin if set! quote raise cons car eq? list-tail
                call-with-current-continuation (rename %+ +) (rename %- -) (rename %list list))))");
    return stdlib;
  }

  // The expression may use a global, `shared`.
  Value evaluate(const std::string& expression) {
    const auto file = folder_.path() / ("unit" + std::to_string(++count_) + ".scm");
    write_whole_file(
        file, "(import (scheme base))\n(define shared #f)\n" + ("(raise " + expression + ")"));
    Module* module = session_.frontend.load_program(file);
    if (module == nullptr) throw std::runtime_error(session_.diagnostics.render(false));
    return call(vm_, session_.evaluator.compile_program(*module)).value;
  }

  // Gives the procedure `call_back` as its argument.
  Outcome run_with_call_back(const std::string& procedure) {
    const Value compiled = evaluate(procedure);
    const Value object =
        make_object(vm_, JIRD_PROCEDURE, {reinterpret_cast<Value>(jird_call_back)});
    const Value argument = object - JIRD_TAG_OBJECT + JIRD_TAG_PROCEDURE;
    return call(vm_, compiled, {&argument, 1});
  }

  void collect_fully() {
    state_of(vm_).stack_end = state_of(vm_).stack.base();
    request_collection(vm_);
    call(vm_, session_.datums[idle_]);
  }

  size_t unit_count() { return bytecode::Store::of(vm_).unit_count(); }
  std::string text_of(Value value) { return print_to_string(vm_, value, PrintStyle::Write); }

  TemporaryFolder folder_{std::filesystem::temp_directory_path()};
  size_t count_ = 0;
  Machine machine_;
  Vm* vm_ = machine_.vm();
  Session session_{vm_, {write_stdlib(), {}}};
  Datum idle_ = session_.datums.hold(evaluate("(lambda () 0)"));
};

TEST_F(BytecodeTest, CodeThatNothingHoldsIsFreed) {
  // Each unit's constants and globals lead back to it.
  for (int i = 0; i < 20; ++i) evaluate("(begin (set! shared (lambda () shared)) shared)");
  collect_fully();
  EXPECT_EQ(unit_count(), 1);
}

TEST_F(BytecodeTest, AClosureKeepsItsCodeAndItsConstants) {
  const Datum procedure = session_.datums.hold(evaluate("(lambda () '(\"text\" 2))"));
  const Datum constant = session_.datums.hold(call(vm_, session_.datums[procedure]).value);
  collect_fully();
  collect_fully();
  EXPECT_EQ(unit_count(), 2);
  EXPECT_EQ(call(vm_, session_.datums[procedure]).value, session_.datums[constant]);
  EXPECT_EQ(text_of(session_.datums[constant]), "(\"text\" 2)");
}

TEST_F(BytecodeTest, AContinuationKeepsTheCodeOfItsFrames) {
  const Datum continuation =
      session_.datums.hold(evaluate("(cons '(kept) (call-with-current-continuation raise))"));
  collect_fully();
  EXPECT_EQ(unit_count(), 2);
  const Value argument = jird_fixnum(1);
  EXPECT_EQ(text_of(call(vm_, session_.datums[continuation], {&argument, 1}).value),
            "((kept) . 1)");
}

TEST_F(BytecodeTest, AnErrorKeepsItsPlaceWithoutTheCode) {
  const Datum error = session_.datums.hold(evaluate("(car 1)"));
  collect_fully();
  EXPECT_EQ(unit_count(), 1);
  EXPECT_THAT(format_uncaught(vm_, session_.datums[error]), HasSubstr("unit2.scm:3:8: error: car"));
}

TEST_F(BytecodeTest, ACallPassesManyArguments) {
  const Value procedure = evaluate("(lambda (a b c d e f g . rest) (list a g rest))");
  std::vector<Value> arguments;
  for (int i = 1; i <= 9; ++i) arguments.push_back(jird_fixnum(i));
  EXPECT_EQ(text_of(call(vm_, procedure, arguments).value), "(1 7 (8 9))");
  EXPECT_TRUE(call(vm_, jird_fixnum(1)).was_raised);
}

TEST_F(BytecodeTest, AJumpMovesManyValuesAtOnce) {
  const Value procedure = evaluate(R"(
    (lambda (turns)
      (let turn ((n turns) (a 1) (b 2) (c 3) (d 4) (e 5) (f 6) (g 7) (h 8) (i 9) (j 10))
        (if (eq? n 0) (list a b c d e f g h i j) (turn (- n 1) j i a b c d e f h g)))))");
  const Value turns = jird_fixnum(2);
  EXPECT_EQ(text_of(call(vm_, procedure, {&turns, 1}).value), "(7 8 10 9 1 2 3 4 6 5)");
}

TEST_F(BytecodeTest, FramesAndNewObjectsSurviveAnInnerCall) {
  const Outcome outcome = run_with_call_back(R"(
    (lambda (call-back)
      (let deepen ((n 3000))
        (if (eq? n 0)
            (call-back (lambda () (let churn ((i 0) (kept '()))
                                    (if (eq? i 500000) (list-tail kept i) (churn (+ i 1) (cons i kept))))))
            (let ((own (cons n n))) (call-back (lambda () (cons 0 0)))
              (cons own (deepen (- n 1))))))))");
  EXPECT_GT(state_of(vm_).host_roots.collections, 0);
  int64_t expected = 3000;
  for (Value rest = outcome.value; rest != JIRD_NULL; rest = JIRD_CDR(rest)) {
    ASSERT_EQ(JIRD_CAR(JIRD_CAR(rest)), jird_fixnum(expected--));
  }
  EXPECT_EQ(expected, 0);
}

TEST_F(BytecodeTest, WhatAnInnerCallRaisesIsPassedOn) {
  const Outcome outcome = run_with_call_back("(lambda (f) (cons 1 (f (lambda () (raise 'up)))))");
  EXPECT_TRUE(outcome.was_raised);
  EXPECT_EQ(text_of(outcome.value), "up");
}

TEST_F(BytecodeTest, NoContinuationCrossesACall) {
  for (const char* procedure :
       {"(lambda (f) (call-with-current-continuation (lambda (k) (f (lambda () (k 1))))))",
        "(lambda (f) ((f (lambda () (call-with-current-continuation (lambda (k) k)))) 1))"}) {
    const Outcome outcome = run_with_call_back(procedure);
    EXPECT_TRUE(outcome.was_raised);
    EXPECT_THAT(describe_raised(vm_, outcome.value), HasSubstr("a continuation cannot"));
  }
}

TEST_F(BytecodeTest, CallsNestOnlySoDeep) {
  const Outcome outcome = run_with_call_back("(lambda (f) (let again () (f again)))");
  EXPECT_THAT(describe_raised(vm_, outcome.value), HasSubstr("too deeply"));
}

TEST_F(BytecodeTest, AnInterruptEndsCallsUntilItIsCleared) {
  const Value endless = evaluate("(lambda () (let loop () (loop)))");
  interrupt(vm_);
  EXPECT_TRUE(call(vm_, endless).was_raised);
  EXPECT_TRUE(call(vm_, session_.datums[idle_]).was_raised);
  state_of(vm_).is_interrupted = false;
  EXPECT_FALSE(call(vm_, session_.datums[idle_]).was_raised);
}

}  // namespace
}  // namespace jird
