// The shapes and spans that the later stages rely on.
#include "runtime/io/printer.h"
#include "testsuite/unit/frontend/fixture.h"

namespace jird {
namespace {

using namespace ast;

class Expansion : public FrontendTest {
 public:
  std::string show(const Node* node) { return std::visit(*this, node->form); }

  std::string operator()(const Constant& form) {
    const Value value = session_->datums[form.datum];
    if (value == JIRD_VOID) return "void";
    return "'" + print_to_string(session_->datums.vm(), value, PrintStyle::Write);
  }
  std::string operator()(const Reference& form) { return form.variable->name; }
  std::string operator()(const Primitive& form) { return std::string(prim_info(form.prim).name); }
  std::string operator()(const Assign& form) {
    return list("set! " + form.variable->name, {form.value});
  }
  std::string operator()(const If& form) {
    return list("if", {form.test, form.consequent, form.alternative});
  }
  std::string operator()(const Lambda& form) {
    std::string head = "lambda:" + form.name;
    for (const Variable* param : form.params) head += " " + param->name;
    return list(head + (form.has_rest ? "... ->" : " ->"), {form.body});
  }
  std::string operator()(const CaseLambda& form) { return list("case-lambda", form.clauses); }
  std::string operator()(const Call& form) { return list(show(form.callee), form.args); }
  std::string operator()(const Check& form) { return list("check", {form.value}); }
  std::string operator()(const Scope& form) {
    std::string head = form.recursive ? "letrec" : "let";
    for (const auto& [variable, value, serves] : form.bindings) {
      head += " [" + (variable != nullptr ? variable->name + " " : "") + show(value) + "]";
    }
    return list(head, {form.body});
  }

 protected:
  std::string expand(const std::string& code) {
    const std::string errors = load(code);
    return errors.empty() ? show(&last()) : errors;
  }

 private:
  std::string list(std::string text, const std::vector<Node*>& nodes) {
    for (const Node* node : nodes) text += " " + show(node);
    return "(" + text + ")";
  }
};

TEST_F(Expansion, LoopsAreCallsInsideARecursiveScope) {
  EXPECT_EQ(expand("(let next ((i 0)) (next i))"),
            "(letrec [next (lambda:next i -> (next i))] (next '0))");
  EXPECT_EQ(expand("(do ((i 0 1) (j 2)) (i) 3)"),
            "(letrec [do (lambda:do i j -> (if i void (let ['3] (do '1 j))))] (do '0 '2))");
}

TEST_F(Expansion, CaseComparesWithConstants) {
  EXPECT_EQ(expand("(case 1 ((a b) 2) (else 3))"),
            "(let [key '1] (if (if (eqv? key 'a) '#t (eqv? key 'b)) '2 '3))");
}

TEST_F(Expansion, ABodyWithDefinitionsIsRecursive) {
  EXPECT_EQ(expand("(define (f . r) (define (g) r) 1 (g))"),
            "(lambda:f r... -> (letrec [g (lambda:g -> r)] ['1] (g)))");
}

TEST_F(Expansion, ValuesGoToAReceiver) {
  EXPECT_EQ(expand("(lambda (f) (let-values (((a b) (f))) a))"),
            "(lambda: f -> (%apply-values (lambda: a b -> a) (f)))");
}

TEST_F(Expansion, QuasiquoteKeepsConstantParts) {
  EXPECT_EQ(expand("`(a #(b) . c)"), "'(a #(b) . c)");
  EXPECT_EQ(expand("`((a b) ,car c d)"), "(cons '(a b) (cons car '(c d)))");
  EXPECT_EQ(expand("`(a #(,car b))"), "(%list 'a (%vector car 'b))");
  EXPECT_EQ(expand("`(a ,@car)"), "(cons 'a car)");
}

TEST_F(Expansion, ASecondDefinitionAssigns) {
  EXPECT_EQ(expand("(define x 1) (define x 2)"), "(set! x '2)");
  const Variable* x = std::get<Assign>(last().form).variable;
  EXPECT_TRUE(x->assigned);
  EXPECT_EQ(x->module->id, "");
}

TEST_F(Expansion, RecordProceduresHaveNoSpan) {
  EXPECT_EQ(expand("(define-record-type p (make y) p? (x x-of) (y y-of set-y!))"),
            "(lambda:set-y! record value -> (%record-set! record p '1 value))");
  EXPECT_FALSE(last().span);
  EXPECT_FALSE(std::get<Lambda>(last().form).body->span);
  EXPECT_EQ(show(program_->top_level[0].value), "(%record-type 'p '(x y))");
  EXPECT_EQ(show(program_->top_level[2].value), "(lambda:make y -> (%record p '#f y))");
}

TEST_F(Expansion, LibraryCodeHasContractsAndItsOwnSpans) {
  ASSERT_EQ(load("size"), "");
  const auto [variable, value, serves] = program_->top_level[0];
  EXPECT_EQ(show(value), "(lambda:size v -> (let [(check v)] (vector-length v)))");
  EXPECT_EQ(variable->module->id, "scheme/base");
  EXPECT_EQ(variable->open_coded, PrimId::vector_length);
  EXPECT_TRUE(value->span && !session_->sources.is_user_code(value->span));
}

TEST_F(Expansion, ALibraryMacroTakesTheSpanOfItsUse) {
  ASSERT_EQ(expand("(define p '(1)) (first p)"), "(car p)");
  const auto& call = std::get<Call>(last().form);
  EXPECT_EQ(session_->sources.text_of(last().span), "(first p)");
  EXPECT_EQ(session_->sources.text_of(call.callee->span), "(first p)");
  EXPECT_EQ(session_->sources.text_of(call.args[0]->span), "p");
}

TEST_F(Expansion, AUserMacroKeepsTheSpanOfItsTemplate) {
  ASSERT_EQ(expand("(define-syntax m (syntax-rules () ((m x ...) (x ...)))) (m car '(1))"),
            "(car '(1))");
  EXPECT_EQ(session_->sources.text_of(last().span), "(x ...)");
}

}  // namespace
}  // namespace jird
