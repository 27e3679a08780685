(import :std/test :gerbil/expander)
(export syntax-object-test syntax-case-test core-expand-test)

(def (wrapped datum) (datum->syntax #f datum))
(defrule (check-syntax value => datum) (check (syntax->datum value) => 'datum))

(def syntax-object-test
  (test-suite "syntax objects"
    (test-case "predicates see through a wrapper"
      (for-each
       (lambda (row)
         (with ([test yes no] row)
           (check (map test [yes (wrapped yes) no (wrapped no)]) => '(#t #t #f #f))))
       [[identifier? 'a a:] [stx-keyword? a: 'a] [stx-null? [] [1]] [stx-pair? [1] []]
        [stx-pair/null? [] 1] [stx-list? [1 2] '(1 . 2)] [stx-vector? #(1) [1]]
        [stx-box? (box 1) 1] [stx-boolean? #f 0] [stx-false? #f #t] [stx-char? #\a "a"]
        [stx-number? 1.5 "1"] [stx-fixnum? 1 1.5] [stx-string? "a" 'a] [stx-datum? 1 'a]
        [identifier-list? '(a b) '(a . b)] [underscore? '_ 'a] [ellipsis? '... '_]
        [stx-plist? '(a: 1 b: 2) '(a: 1 b:)]]))
    (test-case "one level at a time"
      (def stx (wrapped '(a (b) . c)))
      (check (map AST? [stx (stx-e stx) (stx-car stx) (cddr (syntax-e stx))]) => '(#t #f #t #t))
      (check (stx-length stx) => 2)
      (check (vector-map stx-e (stx-e (wrapped #(1 2)))) => #(1 2)))
    (test-case "lists"
      (def stx (cons 1 (wrapped '(2 3))))
      (check (stx-map stx-e stx) => '(1 2 3))
      (check (stx-map stx-e (wrapped '(1 . 2))) => '(1 . 2))
      (check (stx-map (lambda (a b) (+ (stx-e a) (stx-e b))) stx stx) => '(2 4 6))
      (check-syntax (stx-foldr cons [4] stx) => (1 2 3 4))
      (check-syntax (stx-reverse stx) => (3 2 1))
      (check-syntax [(stx-last stx) (stx-last-pair stx) (stx-list-tail stx 1) (stx-list-ref stx 1)]
                    => (3 (3) (2 3) 2))
      (check [(stx-andmap stx-number? stx) (stx-ormap identifier? stx)] => '(#t #f))
      (check-syntax [(stx-getq b: (wrapped '(a: 1 b: 2))) (stx-getq c: '(a: 1))] => (2 #f)))
    (test-case "identifiers"
      (check-syntax (stx-identifier #'a "make-" #'point 2) => make-point2)
      (check (bound-identifier=? #'a #'a) => #t)
      (check (bound-identifier=? (genident 'a) (genident 'a)) => #f)
      (check (length (gentemps #'(1 2 3))) => 3)
      (check (check-duplicate-identifiers #'(a b c)) => #t)
      (check-exception (check-duplicate-identifiers #'(a b a)) syntax-error?)
      (check-exception (free-identifier=? 1 #'a) exception?))
    (test-case "circular and deep data"
      (def ring [1 2])
      (set-cdr! (cdr ring) ring)
      (check (stx-list? ring) => #f)
      (check (syntax->datum (wrapped ring)) => ring)
      (let (deep (foldl (lambda (_ inner) [inner]) [] (iota 200000)))
        (check (equal? (syntax->datum (wrapped deep)) deep) => #t)))))

(def syntax-case-test
  (test-suite "syntax-case"
    (test-case "ellipses, tails and vectors"
      (check-syntax (syntax-case (wrapped '((a 1 2) (b) end . tail)) ()
                      (((key value ...) ... last . rest) #'(rest last #(key ...) value ... ...)))
                    => (tail end #(a b) 1 2))
      (check-syntax (syntax-case #(1 2 3) () (#(a b ...) #'((a b) ... (... ...))))
                    => ((1 2) (1 3) ...)))
    (test-case "a template gives plain lists, and what was matched keeps its identity"
      (def object (make-hash-table))
      (check (with-syntax ((x object) ((n ...) '(1 2))) #'(x n ... 3)) => [object 1 2 3])
      (check (list? (syntax-case (wrapped '(a b)) () ((x ...) #'(x ...)))) => #t))
    (test-case "literals, data and guards choose the clause"
      (def (classify stx)
        (syntax-case stx (else)
          ((else) 'literal)
          (("text" key: 1) 'data)
          ((n) (stx-number? #'n) 'guarded)
          (_ 'other)))
      (check (map classify '((else) ("text" key: 1) (2) (a) 5))
             => '(literal data guarded other other)))
    (test-case "errors can be caught"
      (check-exception (syntax-case 1 () ((a) #'a)) syntax-error?)
      (check-exception (with-syntax (((a ...) '(1 2)) ((b ...) '(1))) #'((a b) ...)) syntax-error?)
      (check (with-catch error-message (lambda () (raise-syntax-error #f "odd" #'a))) => "odd"))))

(def core-expand-test
  (test-suite "core-expand"
    (test-case "gives the core language"
      (check-syntax (core-expand '(lambda (f . rest) (if rest (f 1) 'none)))
                    => (%#lambda (f . rest)
                         (%#if (%#ref rest) (%#call (%#ref f) (%#quote 1)) (%#quote none))))
      (check-syntax (core-expand '(def x 1)) => (%#define-values (x) (%#quote 1))))
    (test-case "one step"
      (parameterize ((current-expander-context (make-top-context)))
        (eval '(defrule (inner x) (quote x)))
        (eval '(defrule (outer x) (inner (x))))
        (check-syntax (core-expand1 '(outer a)) => (inner (a)))
        (check-syntax (core-expand-head '(outer a)) => '(a))))
    (test-case "raises syntax errors"
      (check-exception (core-expand '(let ((x)) x)) syntax-error?)
      (check-exception (core-expand '(lambda (x x) x)) syntax-error?)
      (check-exception (core-expand '(let () (defrule (forever) (forever)) (forever))) syntax-error?)
      (check (syntax-error? (with-catch identity (lambda () (error "other")))) => #f))
    (test-case "its result can be evaluated"
      (check (eval (core-expand '(let (x 2) (* x x)))) => 4))))
