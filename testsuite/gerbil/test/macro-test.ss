(import :std/test :std/source :std/stxparam ./lib/macro-library)
(export rules-test transformer-test phase-test keyword-roles-test)

(defrules any-of ()
  ((_) #f)
  ((again first . rest) (let (value first) (if value value (again . rest)))))

(defrules kind-of ()
  ((_ x) (identifier? #'x) 'name)
  ((_ x) (and (stx-list? #'x) (not (stx-null? #'x))) 'list)
  ((_ x) (or (stx-keyword? #'x) (stx-string? #'x)) 'label)
  ((_ x) 'other))

(begin-syntax
  (def (small? stx) (< (stx-e stx) 10)))

(defrules size-of ()
  ((_ n) (small? #'n) 'small)
  ((_ n) 'large))

(defrules options (=>)
  ((_ width: w) [w 0])
  ((_ width: w => h) [w h])
  ((_ [a b ...]) '(b ... a)))

(defalias early-name late-name)
(def (late-name) 'late)
(defalias choose if)

(def rules-test
  (test-suite "rules"
    (test-case "the head of a pattern is a variable"
      (check (let (value 3) (any-of #f #f value)) => 3))
    (test-case "guards"
      (check [(kind-of a) (kind-of (a)) (kind-of ()) (kind-of a:) (kind-of "a") (kind-of 1)]
             => '(name list other label label other))
      (check [(size-of 3) (size-of 30)] => '(small large)))
    (test-case "keywords, literals and brackets in patterns"
      (check (options width: 1) => '(1 0))
      (check (options width: 1 => 2) => '(1 2))
      (check (options [1 2 3]) => '(2 3 1)))
    (test-case "defrule, with and without a guard"
      (defrule (both x) [x x])
      (defrule (named x) (identifier? #'x) 'x)
      (check [(both 1) (named here)] => '((1 1) here)))
    (test-case "an alias may come before its target"
      (check (choose #t (early-name) 0) => 'late))
    (test-case "an alias of a variable can be assigned"
      (def count 0)
      (defalias tally count)
      (set! tally 4)
      (check count => 4))))

(defsyntax (answer stx) (* 6 7))

(defsyntax (exchange! stx)
  (syntax-case stx ()
    ((_ a b) (identifier-list? #'(a b)) #'(let (saved a) (set! a b) (set! b saved)))))

(defsyntax (if-it stx)
  (syntax-case stx ()
    ((keyword test yes no)
     (with-syntax ((it (datum->syntax #'keyword 'it)))
       #'(let (it test) (if it yes no))))))

(defsyntax (plain-or stx)
  (with ([_ a b] (syntax->list stx))
    `(let (value ,a) (if value value ,b))))

(defsyntax (define-flags stx)
  (syntax-case stx ()
    ((_ prefix flag ...)
     (with-syntax* (((name ...) (stx-map (cut stx-identifier #'prefix #'prefix "-" <>) #'(flag ...)))
                    ((values count) (length #'(flag ...)))
                    ((bit ...) (map (cut expt 2 <>) (iota count))))
       #'(begin (def name bit) ...)))))

(defsyntax (rotate! stx)
  (syntax-case stx ()
    ((_ first rest ...)
     (with-syntax (((old ...) (gentemps #'(first rest ...)))
                   ((place ...) #'(first rest ...))
                   ((source ...) #'(rest ... first)))
       #'(let ((old source) ...) (set! place old) ...)))))

(defsyntax (count-down stx)
  (syntax-case stx ()
    ((_ n) (zero? (stx-e #'n)) #''done)
    ((again n) [#'again (- (stx-e #'n) 1)])))

(defsyntax (same-binding? stx)
  (syntax-case stx ()
    ((_ id) (free-identifier=? #'id #'car))))

(defsyntax (circular-literal stx)
  (let (items [1 2])
    (set-cdr! (cdr items) items)
    ['quote items]))

(defsyntax colours '(red green))
(defsyntax (value-of stx)
  (syntax-case stx ()
    ((_ id) ['quote (syntax-local-value #'id (lambda (_) 'none))])))

(defsyntax (expanded stx) (core-expand (stx-car (stx-cdr stx))))

(defrules self-sum () ((_ e) (let (n e) (+ n n))))
(defsyntax (by-self-sum stx) (core-apply-expander (syntax-local-value #'self-sum) stx))
(defsyntax (step-of stx)
  ['quote (core-apply-expander (syntax-local-value #'self-sum) (stx-car (stx-cdr stx)))])

(def transformer-test
  (test-suite "transformers"
    (test-case "plain data"
      (check [(answer) answer] => '(42 42))
      (check (cadddr (circular-literal)) => 2))
    (test-case "a template captures nothing, and nothing captures it"
      (check (let ((saved 1) (let 2)) (exchange! saved let) [saved let]) => '(2 1)))
    (test-case "a plain symbol counts as introduced"
      (check (let ((value 5) (if list)) (plain-or #f value)) => 5))
    (test-case "datum->syntax captures"
      (check (if-it (+ 1 2) (* it it) 0) => 9))
    (test-case "made names"
      (define-flags mode read write run)
      (check [mode-read mode-write mode-run] => '(1 2 4))
      (rotate! mode-read mode-write mode-run)
      (check [mode-read mode-write mode-run] => '(2 4 1)))
    (test-case "a macro made of rules can be applied"
      (check (step-of (any 3)) => '(let (n 3) (+ n n)))
      (check (let ((n 4) (+ -)) (by-self-sum (* n 2))) => 16))
    (test-case "a long chain of uses"
      (check (count-down 2000) => 'done))
    (test-case "identifiers are compared where the macro is used"
      (check [(same-binding? car) (same-binding? cdr) (let (car 1) (same-binding? car))]
             => '(#t #f #f)))
    (test-case "local transformers"
      (def base 10)
      (defsyntax (add-base stx) (syntax-case stx () ((_ n) #'(+ base n))))
      (check (let (base 0) (add-base 1)) => 11)
      (check (let-syntax ((one (lambda (stx) 1)))
               (let-syntax ((one (lambda (stx) #'(+ (one) 1)))) (one)))
             => 2)
      (check (letrec-syntax ((depth (lambda (stx)
                                      (syntax-case stx ()
                                        ((_ (x)) #'(+ 1 (depth x)))
                                        (_ 0)))))
               (depth (((a)))))
             => 3))
    (test-case "any value can be bound"
      (check [(value-of colours) (value-of car)] => '((red green) none))
      (check (let-syntax ((colours (+ 1 2))) (value-of colours)) => 3))
    (test-case "the result of core-expand can be expanded"
      (check (let (x 2) (expanded (any-of #f x))) => 2))))

(define-getter get-five 5)
(define-adder add-hundred)
(defsyntax (doubled stx) (twice (stx-e (stx-last stx))))

(def level 0)
(begin-syntax
  (def level 1)
  (defrule (squared x) (* x x))
  (begin-syntax (def level 2))
  (defsyntax (level-above stx) level))
(defsyntax (levels stx) #'[level])
(defsyntax (levels-above stx) ['quote [level (level-above) (squared 3)]])

(def phase-test
  (test-suite "phases and modules"
    (test-case "each phase has its own names"
      (check (append (levels) (levels-above)) => '(0 1 2 9))
      (check (let (level 'local) (let-syntax ((m (lambda (stx) level))) [level (m)])) => '(local 1)))
    (test-case "an expansion uses what its module keeps to itself"
      (check (let ((ticket #f) (hidden #f)) [(next-ticket) (renamed-ticket) (get-five)])
             => '(1 2 (hidden 5))))
    (test-case "a macro writes a transformer that uses its module's begin-syntax"
      (check (add-hundred 1) => 101))
    (test-case "exports for syntax"
      (check (doubled 21) => 42))
    (test-case "the templates of a helper"
      (check (let ((total 1) (+ -) (decorate #f)) (sum-of total 2)) => '(sum 3))
      (check (let (seen 'mine) (with-seen [seen])) => '(mine))
      (check (call-helper) => 'from-helper)
      (check [(classify-clause else) (let (else 1) (classify-clause else))]
             => '(otherwise something)))
    (test-case "syntax that is kept for a later use"
      (def treasure 7)
      (remember spot treasure)
      (check (recall spot) => 7))
    (test-case "the place of a use"
      (check (path-strip-directory (this-source-file)) => "macro-test.ss")
      (check (file-exists? (this-source-path "lib/macro-library.ss")) => #t)
      (check (utf8->string (this-source-content "lib/macro-support.ss") 0 7) => "(export"))))

(def cell (box 0))
(defsyntax content
  (identifier-rules (set!)
    ((set! _ value) (set-box! cell value))
    (id (identifier? #'id) (unbox cell))))

(defsyntax negated
  (make-setf-macro
   macro: (syntax-rules (set!)
            ((set! (_ place) value) (set! place (- value)))
            ((_ place) (- place)))))

(defrules-for-match pair-of ()
  ((_ a b) [a . b]))
(defsyntax-for-match origin
  (lambda (stx) #'[0 0])
  (lambda (stx) #'(list 0 0)))
(defsyntax single
  (make-match-macro macro: (syntax-rules () ((match: _ a) [a]))))

(defsyntax-parameter* it @it)
(defrule (with-it value body)
  (let (x value) (syntax-parameterize ((@it (quote-syntax x))) body)))

(def keyword-roles-test
  (test-suite "keywords in other places"
    (test-case "alone, and in set!"
      (set! content 3)
      (check [content (unbox cell)] => '(3 3))
      (check (let (x 1) (set! (negated x) 5) [x (negated x)]) => '(-5 5)))
    (test-case "in patterns"
      (check (match '(1 . 2) ((pair-of a b) (+ a b))) => 3)
      (check (match (origin) ((origin) 'yes) (else 'no)) => 'yes)
      (check (match '(4) ((single a) a)) => 4))
    (test-case "%%ref and %%app can be bound anew"
      (check (let-syntax ((%%ref (syntax-rules () ((_ id) 'id)))) (if #f a b)) => 'b)
      (check (let-syntax ((%%app (syntax-rules () ((_ f a b) (%%app f b a))))) (- 1 10)) => 9))
    (test-case "syntax parameters"
      (check (with-it 1 [it (with-it 2 it) it]) => '(1 2 1)))))
