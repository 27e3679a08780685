(import :std/error :std/sugar :std/test)
(export sugar-test)

(defclass Lamp (lit?))
(defmethod {destroy Lamp} (lambda (self) (set! self.lit? #f)))
(defmethod/alias {describe (show tell) Lamp}
  (lambda (self (prefix 'lamp)) [prefix self.lit?]))

(defrule (define-flag name)
  (with-id name ((test #'name "?") (raise! "raise-" #'name '!) flags)
    (def state #f)
    (def (test) state)
    (def (raise!) (set! state #t) (set! flags (+ flags 1)))))

(defsyntax/unhygienic (with-answer use)
  (syntax-case use () ((_ form) #'(let (answer 42) form))))

(defsyntax-call (repeated context count item) ['quote (make-list count item)])

(defcheck-argument-type symbol)

(def sugar-test
  (test-suite ":std/sugar"
    (test-case "conditional bindings"
      (def x 'outer)
      (check [(awhen (x 1) (+ x 1)) (awhen (x #f) 1)] => [2 (void)])
      (check [(if-let (x 1) x 0) (if-let (x #f) 1 x)] => '(1 outer))
      (check (if-let ((x 1) (y (+ x 1))) [x y] #f) => '(1 2))
      (check (if-let ((x 1) (y #f) (z (error "not reached"))) z x) => 'outer)
      (check (if-let () 1 2) => 1)
      (check [(when-let ((x 1)) (def y x) y) (when-let (x #f) 1)] => [1 (void)]))

    (test-case "let-hash"
      (def outer (hash (size 1) ("name" "n")))
      (check (let-hash outer [.size .?size .?missing .$name]) => '(1 1 #f "n"))
      (check (let-hash outer (let-hash (hash (size 2)) [.size ..size])) => '(2 1))
      (check (let-hash outer (def (grow n) (+ n .size)) (grow 4)) => 5)
      (check-exception (let-hash outer .missing) exception?)
      (check-exception (let-hash (car '(5)) 1) exception?))

    (test-case "chain"
      (check (chain 3 (- 10 <>) list ([n] (* n n)) (number->string)) => "49")
      (check ((chain <> cdr (rest (cons 0 rest))) '(1 2)) => '(0 2))
      (check (chain 1) => 1))

    (test-case "is"
      (check (map (is 2) '(2 2. two)) => '(#t #t #f))
      (check (map (is car "a") '(("a") (b))) => '(#t #f))
      (check (map (is car odd?) '((1) (2))) => '(#t #f))
      (check ((is 3 test: <) 4) => #t)
      (check ((is length 1 test: <) '(a b)) => #t))

    (test-case "methods"
      (def lamp (Lamp lit?: #t))
      (using-method lamp (look describe))
      (with-methods lamp show (say tell))
      (with-class-methods Lamp::t describe)
      (check [(look) (show lamp 1) (say lamp 2) (describe lamp 3)]
             => '((lamp #t) (1 #t) (2 #t) (3 #t)))
      (check-exception (let () (with-methods lamp absent) absent) error?)
      (check (ignore-errors (with-destroy lamp (error "broken"))) => #f)
      (check {tell lamp} => '(lamp #f)))

    (test-case "computed identifiers"
      (def flags 0)
      (define-flag ready)
      (define-flag done)
      (raise-ready!)
      (check [(ready?) (done?) flags] => '(#t #f 1))
      (check (with-id/expr ((it "fl" (string->symbol "ags"))) it) => 1)
      (check (with-answer (+ answer 1)) => 43))

    (test-case "code computed during expansion"
      (check (syntax-eval ['+ (iota 5) ...]) => 10)
      (check (let (ab 1) (syntax-call (lambda (context x y) (stx-identifier context y x)) here b a))
             => 1)
      (check [(repeated 2 a) (repeated here 1 b)] => '((a a) (b))))

    (test-case "argument checks"
      (def (label name index) (check-argument-symbol name) (check-argument-fx>=0 0 index) 'fine)
      (check (label 'a 1) => 'fine)
      (check-exception (label "a" 1) contract-violation-error?)
      (check-exception (label 'a -1) contract-violation-error?))))
