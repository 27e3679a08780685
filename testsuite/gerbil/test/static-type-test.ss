;;; Typed procedures, their static types, and the rejections that rest on those.
(import :std/test :std/test/diagnostics :std/error :std/types
        "lib/finder" "lib/pantry" "lib/workshop")
(export static-type-test)

(defrule (accepts form ...)
  (begin (check (diagnostics-of form) => []) ...))
(defrule (rejects name form ...)
  (begin (check (car (diagnostics-of form)) => 'name) ...))
;; The flow analysis may know more, and warn.
(defrule (compiles form ...)
  (begin (check (diagnostics-of form) ? (lambda (names) (not (any rejection? names)))) ...))
(def (rejection? name)
  (memq name '(wrong-argument wrong-argument-count impossible-cast not-a-procedure)))

(def static-type-test
  (test-suite "static types"
    (test-case "contracts run in order, once, on every call"
      (def trail [])
      (def ((noting name) value) (set! trail (cons name trail)) #t)
      (def (f (a :~ (noting 'a) : :fixnum) (b (+ a 1) :~ (noting 'b)) k: (c :~ (noting 'c) := b))
        [a b c])
      (check [(f 1) ((unknown f) 1 5 k: 0)] => '((1 2 2) (1 5 0)))
      (check (reverse trail) => '(a b c a b c)))

    (test-case "defaults are checked and cast"
      (def (f (n : :fixnum := (unknown 'none))) n)
      (def (g (cutter : Cutter := (Saw 1 #f)) (result (cutter.cut!))) [(Cutter? cutter) result])
      (check-exception (f) contract-violation-error?)
      (check (g) => '(#t sawn)))

    (test-case "a typed def may assign its parameters, and take the rest"
      (def (f (n : :fixnum) . more) (set! n (unknown "no longer")) [n more])
      (def (g (n : :fixnum) (m (begin (set! n (unknown 'changed)) 0))) (fixnum? n))
      (check (f 1 2 3) => '("no longer" (2 3)))
      (check (g 1) => #f))

    (test-case "a false promise raises where the value is used"
      (def (promised (x : :t)) => Tool x)
      (check (promised 5) => 5)
      (check-exception (lift (promised 5)) contract-violation-error?)
      (check-exception (using (tool (Saw 1 #f) : Tool) (set! tool (unknown 5)) (lift tool))
                       contract-violation-error?))

    (test-case "the names with /c"
      (def/c (f (n : :fixnum)) n)
      (check [(f 1) ((lambda/c ((n : :fixnum)) n) 2) ((case-lambda/c (((n : :fixnum)) n)) 3)]
             => [1 2 3]))

    (test-case "an ordinary result must be proved, unless the def is typed"
      (accepts (def (f) => :real 1)
               (def (f x) => :fixnum (: x :fixnum))
               (def (f x) => :list (cons x x))
               (def (f x) => :string (string-append x "!"))
               (def (f x) => :list (map car x))
               (def (f x) => :number (+ x 1))
               (def (f x) => Tool (if x (Saw 1 #f) (Axe 2 #f)))
               (def (f x) => :symbol (if x 'yes (error "no")))
               (def (f x) => :symbol (if x 'yes (raise x)))
               (def (f x) => :symbol (if x 'yes (f x)))
               (def (f x) => Cutter (Cutter x))
               (def (f x) => :string (apply string-append x))
               (def (f x) => :symbol (let-values (((a b) (x))) 'done))
               (def (f (x : :t)) => :string x)
               (lambda ((tool : Tool)) => :fixnum tool.mass)
               (lambda (x) => :t x))
      (rejects unproven-result
               (def (f x) => :string x)
               (def (f x) => :string (car x))
               (def (f x) => :string (if x "a" (unknown x)))
               (def f (lambda ((x : :t)) => :string x))
               (lambda ((tool : Tool)) => :fixnum (Tool-mass tool))
               (lambda (x) => :fixnum ((case-lambda (() 1) ((y) y))))
               (lambda (x) => Jar (forget x)))
      (rejects wrong-result
               (def (f x) => :procedure (cons x x))
               (def (f x) => :fixnum (+ x 1))
               (def (f) => Cutter (Saw 1 #f))
               (def (f) => :string #f)))

    (test-case "results are inferred in any order"
      (accepts (begin (def (f) => :string (g)) (def (g) (h)) (def (h) (if (f) (g) "s")))
               (begin (def (f) => :string name) (def name "s"))
               (def (f) => :string shelf-name))
      (rejects nullable-result
               (begin (def (f (x : :t)) => :string (g x)) (def (g x) (and x "s")))
               (def (f (x : :t)) => Jar (fresh-jar x))))

    (test-case "an assigned variable has the join of its values"
      (accepts (def (f) => :list (let (items []) (set! items (cons 1 items)) items)))
      (rejects nullable-result
               (def (f) => :fixnum (let (n 1) (lambda () (set! n #f)) n))))

    (test-case "tests of a stable variable"
      (accepts (lambda ((n :? :fixnum)) => :fixnum (or n 0))
               (lambda ((n :? :fixnum)) => :fixnum (cond ((not n) 0) (else n)))
               (lambda ((n :? :fixnum)) => :fixnum (if (not (not (not n))) 0 n))
               (lambda ((n :? :fixnum)) (or (not n) (lambda () => :fixnum n)))
               (lambda ((n :? :fixnum)) (when n (lambda () => :fixnum n)))
               (lambda (x) => :string (if (string? x) x ""))
               (lambda (x) => :fixnum (if (not (fixnum? x)) 0 x))
               (lambda (x) => Tool (if (Saw? x) x (Axe 1 #f)))
               (lambda (x) => Jar (if (Jar? x) x (Jar 'new 0)))
               (lambda ((t : Tool)) => Tool (let (spare t.spare) (if spare spare t))))
      (rejects wrong-argument (lambda ((t :? Tool)) (unless t (lift t)))))

    (test-case "what proves nothing"
      (rejects nullable-result
               (lambda ((n :? :fixnum)) => :fixnum (when #f (set! n 1)) (if n n 0))
               (lambda ((n :? :fixnum)) => :fixnum (let (copy n) (if copy n 0)))
               (lambda ((n :? :fixnum) y) => :fixnum (if (and n y) n 0))
               (lambda ((n :? :fixnum) not) => :fixnum (if (not n) 0 n))
               (lambda ((n :? :fixnum)) => :fixnum (unless n (displayln "none")) n)
               (lambda ((n :? :fixnum)) => :fixnum (if (fixnum? n) 0 n))
               (lambda ((t : Tool)) => Tool (if t.spare t.spare t))))

    (test-case "arguments and operands that a class rules out"
      (rejects wrong-argument
               (lift "saw") (lift #f) (lift (Jar 'rice 1)) (jar-grams 1) (Tool "heavy" #f)
               (refill (Jar 'rice 1) 'some) (refill (Jar 'rice 1) from: 1)
               ((lambda ((s :? :string)) s) 1)
               (let again ((n 0 : :fixnum)) (again "1"))
               (let (alias lift) (alias 1))
               ((case-lambda (((n : :fixnum)) n) ((a b) a)) "1"))
      (rejects impossible-cast (: 1 :string) (:? 'a Tool) (using (t "saw" : Tool) t))
      (compiles (lambda ((s :? :string)) (lift s))
                (lambda ((h : Heavy)) (hone h))
                (lambda (c) (lift (if c 1 "saw")))
                (use #f) (use 1) (:- 1 :string) (: 1 :void)
                (Tool-mass 1) (string-length 1) (string-join 1 " ")
                (let (f lift) (set! f identity) (f 1))))

    (test-case "counts, and calls of what is no procedure"
      (rejects wrong-argument-count (lift) (jar-grams (Jar 'rice 1) 2) (refill))
      (rejects not-a-procedure (lambda ((s : :string)) (s)) (lambda ((t :- Tool)) (t 1)))
      (compiles (unknown) ((lambda ((n : :fixnum)) n)) (let (n 1) (n))
                (lambda ((s :? :string)) (s))))

    (test-case "a clause that is not compiled is not rejected"
      (accepts (def (f) => :symbol (compiler-typecase 1 (fixnum 'number) (else (lift 1))))))

    (test-case "where those calls only raise"
      (check-exception (lift "saw") contract-violation-error?)
      (check-exception (: 1 :string) contract-violation-error?)
      (check-exception (lift) exception?)
      (accepts (check-exception (lift #f) contract-violation-error?))
      (rejects maybe-mismatch (check-exception ((lambda () => (Maybe Tool) 1)) exception?)))

    (test-case "brackets around items make a pair"
      (accepts (def (f x) => :pair [x]) (def (f x) => :list (if x [x] []))))

    (test-case "a branch that the type of a literal rules out"
      (accepts (begin (def (shout (s : :string)) s)
                      (defrule (as-text e) (let (v e) (if (number? v) "a number" (shout v))))
                      (as-text 5)))
      (rejects unproven-result
        (def (f x) => :string (using (x : :pair) (if (list? x) "a list" x)))))

    (test-case "a clause after the pattern #f"
      (accepts (def (f (s :? :string)) => :string (match s (#f "none") (text text)))))

    (test-case "a promise is a :promise"
      (accepts (begin (def (f (p : :promise)) p) (f (delay 1)))))

    (test-case "variables that other modules assign"
      (accepts (begin (def size #f)
                      (defrule (resize! n) (set! size n))
                      (def (f (n : :fixnum)) n)
                      (def (g) (f size)))
               (begin (def size #f)
                      (module inner (def (resize! n) (set! size n)))
                      (def (f (n : :fixnum)) n)
                      (def (g) (+ (f size) size))))
      (rejects wrong-argument
        (begin (defstruct box (size) constructor: :init!)
               (def size #f)
               (def (f (n : :fixnum)) n)
               (f size)))
      (replace-finder! (lambda () "no number"))
      (check-exception (found) contract-violation-error?))))
