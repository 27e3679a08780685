;; Macros that compute identifiers, or code, while the program is expanded.
;; For the library's own use.
(import (rename-in (only-in :gerbil/core with-id) (with-id with-spelled-id)))
(export (rename: with-computed-id with-id) with-id/expr defsyntax/unhygienic syntax-eval syntax-call
        defsyntax-call)

(begin-syntax
  (def (replace-identifiers use replacer spellings)
    (syntax-case use ()
      ((_ context (name ...) . body)
       (with-syntax (((spelled ...) (map (cut stx-identifier #'context <>) spellings)))
         (cons replacer #'(((name context spelled) ...) . body))))))

  (def ((unhygienic transformer) use)
    (syntax-local-introduce (transformer (syntax-local-introduce use))))

  ;; `use` is (keyword context operand ...).
  (def (call-in-context procedure use)
    (with ([_ context . operands] (syntax->list use))
      (datum->syntax context (apply procedure context operands)))))

;; Replaces each name by the identifier that its parts spell. They are computed during expansion.
(defrules with-computed-id ()
  ((keyword (clause ...) body ...) (with-computed-id keyword (clause ...) body ...))
  ((_ context (clause ...) body ...)
   (identifier? #'context)
   (complete-clauses context (clause ...) () body ...)))

(defrules complete-clauses ()
  ((_ context () ((name part ...) ...) body ...)
   (begin
     (defsyntax (replace use)
       (replace-identifiers use #'with-spelled-id (list (list part ...) ...)))
     (replace context (name ...) body ...)))
  ((_ context ((name first part ...) . more) (done ...) . body)
   (complete-clauses context more (done ... (name first part ...)) . body))
  ((_ context ((name) . more) done . body)
   (complete-clauses context ((name 'name) . more) done . body))
  ((_ context (name . more) done . body)
   (identifier? #'name)
   (complete-clauses context ((name 'name) . more) done . body)))

;; As `with-id`, for an expression.
(defrules with-id/expr ()
  ((keyword (clause ...) body ...) (with-id/expr keyword (clause ...) body ...))
  ((_ context clauses body ...) (let () (with-computed-id context clauses body ...))))

;; Defines a macro whose identifiers count as written at its use.
(defrules defsyntax/unhygienic ()
  ((_ (name use) body ...) (defsyntax name (unhygienic (lambda (use) body ...))))
  ((_ name transformer) (defsyntax name (unhygienic transformer))))

;; Evaluates the expression during expansion, and stands for the code that it gives.
(defrules syntax-eval ()
  ((keyword expression) (syntax-call (lambda (context) expression) keyword)))

;; Calls the procedure during expansion, and stands for the code that it gives.
(defrules syntax-call ()
  ((keyword procedure) (syntax-call procedure keyword))
  ((_ procedure context operand ...)
   (let ()
     (defsyntax (call use) (call-in-context procedure use))
     (call context operand ...))))

;; Defines a macro by a procedure of a context and of plain data. A use without a context has its
;; own keyword as one.
(defrule (defsyntax-call (name context parameter ...) body ...)
  (defsyntax (name use)
    (call-in-context (lambda (context . operands)
                       (apply (lambda (parameter ...) body ...) (map syntax->datum operands)))
                     (if (= (stx-length use) (length '(name parameter ...)))
                       (cons #f use)
                       use))))
