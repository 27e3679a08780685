;; Contracts on parameters, bindings and slots, and dotted names.
(import :std/test)
(export annotation-test)

(deftype Next Link)
(defstruct Link ((size : :fixnum) (next :? Next) action))
(defclass Box ((weight :~ positive? : :real := 1) (label : :string)))
(defclass (Crate Box) ((weight :~ (cut < <> 50) := 20)))

(def (opaque value) (vector-ref (vector value) 0))
(defrule (violates expression) (check-exception expression contract-violation-error?))
(def (passing accept)
  (filter (lambda (value) (with-catch false (lambda () (accept value) #t)))
          '(1 2.5 #f a b: "s" () (1) (1 . 2) #u8())))

(def annotation-test
  (test-suite "annotations"
    (test-case "system classes"
      (check (passing (lambda ((v : :real)) v)) => '(1 2.5))
      (check (passing (lambda ((v :? :symbolic)) v)) => '(#f a b:))
      (check (passing (lambda ((v : :list)) v)) => '(() (1)))
      (check (passing (lambda (v) (: v :sequence))) => '("s" #u8()))
      (check (passing (lambda ((v : :object)) v)) => '())
      (check (length (passing (lambda (v) (: v :void)))) => 10))
    (test-case "predicates"
      (check (passing (lambda ((v :~ (maybe string?))) v)) => '(#f "s"))
      (check (passing (lambda ((v :~ (list-of? number?) :- :list)) v)) => '(() (1)))
      (check (passing (lambda (v) (:~ v (in-range? 0 3)))) => '(1))
      (check (passing (lambda (v) (:~ v (in-range-inclusive? 0 1)))) => '(1)))
    (test-case "an expression is evaluated once"
      (def count 0)
      (check (:? (begin (set! count (+ count 1)) count) :fixnum) => 1)
      (violates (: (opaque 1) Link)))
    (test-case "using"
      (def link (Link 1 #f -))
      (check (using ((link : Link) (size link.size : :fixnum)) (set! link #f) size) => 1)
      (check (Link? link) => #t)
      (violates (using (link (opaque 'no) : Link) 'entered)))
    (test-case "slots"
      (violates (Link (opaque 'big) #f #f))
      (violates (Link-next-set! (Link 1 #f #f) (opaque 2)))
      (check (Box-weight (Crate label: "c")) => 20)
      (violates (Crate label: "c" weight: (opaque 60)))
      (violates (Crate label: "c" weight: (opaque -1)))
      (check-exception (apply make-Box (opaque [weight: 2])) exception?)
      (let (box (Box label: "b"))
        (Box-unchecked-label-set! box 'raw)
        (check (Box-label box) => 'raw)))
    (test-case "dotted names"
      (using (link (Link 1 (Link 2 #f +) -) : Link)
        (set! link.next.size 5)
        (check [link.next.?size (link.action 9 4) (link.next.action 9 4)] => [5 5 13])
        (violates (set! link.size (opaque 1.5)))
        (violates link.next.next.?size)
        (check-exception link.next.next.size type-exception?))
      (check (let ((link 1) (link.size 2)) link.size) => 2))
    (test-case "only :- leaves a write unchecked"
      (def link (Link 1 #f #f))
      (violates (using (link ::- Link) (set! link.size (opaque 'a))))
      (check (using (link :- Link) (set! link.size 'a) link.size) => 'a))
    (test-case "a false annotation is caught where it matters"
      (def link (Link 1 #f #f))
      (slot-set! link 'size "long")
      (check-exception (using (link : Link) (+ link.size 1)) type-exception?)
      (check-exception (using (link : Link) (set! link (opaque 7)) link.size) type-exception?))
    (test-case "a variable may have the name of its type"
      (def (size-of (Link : Link)) Link.size)
      (check (size-of (Link 2 #f #f)) => 2)
      (check (using (Link (Link 3 #f #f) : Link) Link.size) => 3))
    (test-case "a predicate may be a macro"
      (defrule (small? n) (< n 10))
      (def (digit (n :~ small?)) n)
      (check (digit 9) => 9)
      (violates (digit (opaque 10))))))
