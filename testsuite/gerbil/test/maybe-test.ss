;;; Results declared with `=> (Maybe T)`.
(import :std/test :std/test/diagnostics :std/error
        (rename-in (only-in :gerbil/core/contract Maybe) (Maybe Perhaps))
        "lib/pantry")
(export maybe-test)

(def (unknown value) (vector-ref (vector value) 0))

(def (outcome procedure value)
  (try (let (result (procedure value))
         (cond ((eq? result value) 'same) ((Edible? result) 'view) (else 'changed)))
       (catch (contract-violation-error? _) 'violation)
       (catch (interface-cast-error? _) 'cast-error)))

(def (outcomes procedure . samples)
  (map (cut outcome procedure <>) samples))

(defrule (check-nuts procedure ...)
  (begin (check (outcomes procedure #f (Nut 1) (Acorn 2) (Stone) #t)
                => '(same same same violation violation))
         ...))

(defrule (check-edibles procedure ...)
  (begin (check (outcomes procedure #f (Edible (Nut 1)) (Nut 1) (Stone) #t)
                => '(same same view cast-error cast-error))
         ...))

(def (typed (x : :t)) => (Maybe Nut) x)
(def (optional (x : :t := #f)) => (Maybe Nut) x)
(def (named as: (x #f)) => (Maybe Nut) x)
(def (documented x) "Gives a nut." => (Maybe Nut) x)
(def ((curried a) x) => (Maybe Nut) x)
(def* clauses ((x) => (Maybe Nut) x) ((x y) => (Maybe :string) y))
(definline (inline x) => (Maybe Nut) x)
(defmethod {crack Stone} (lambda (self x) => (Maybe Nut) x))

(def (edible x) => (Maybe Edible) x)
(def (typed-edible (x : :t)) => (Maybe Edible) x)
(def (named-edible as: (x : :t := #f)) => (Maybe Edible) x)

(interface Basket
  (nut x) => (Maybe Nut)
  (food x) => (Maybe Edible)
  (spare (x #f)) => (Maybe Edible)
  (labelled as: (x #f)) => (Maybe Edible))
(defstruct Bag ())
(defmethod {nut Bag} (lambda (self x) x))
(defmethod {food Bag} (lambda (self x) x))
(defmethod {spare Bag} (lambda (self x) x))
(defmethod {labelled Bag} (lambda (self as: x) x))
(definterface-extension-method Basket (extra self x) => (Maybe Edible) x)

(def maybe-test
  (test-suite "Maybe results"
    (test-case "a class is checked, on every kind of procedure"
      (check-nuts plain typed optional documented inline (curried 0) clauses
                  (lambda (x) => (Maybe Nut) x)
                  (lambda (x) (typed x))
                  (lambda (x) (inline x))
                  (lambda (x) (named as: x))
                  (lambda (x) ((unknown named) as: x))
                  (lambda (x) {crack (Stone) x})
                  (lambda (x) (let again ((y x)) => (Maybe Nut) y)))
      (check [(optional) (named)] => [#f #f])
      (check (outcomes (cut clauses 0 <>) "a" (Nut 1)) => '(same violation)))

    (test-case "an interface is cast"
      (check-edibles edible typed-edible (lambda (x) (named-edible as: x)))
      (check (Edible-calories (edible (Nut 2))) => 12))

    (test-case "methods of an interface, checked or not"
      (def basket (Basket (Bag)))
      (check-nuts (cut Basket-nut (Bag) <>) (cut &Basket-nut basket <>))
      (check-edibles (cut Basket-food (Bag) <>) (cut &Basket-food basket <>)
                     (cut (unknown &Basket-food) basket <>)
                     (cut &Basket-spare basket <>) (cut Basket-labelled basket as: <>)
                     (cut (unknown &Basket-labelled) basket as: <>)
                     (cut Basket-extra (Bag) <>) (cut &Basket-extra basket <>)
                     (lambda (x) (using (basket :- Basket) (basket.food x))))
      (check [(Basket-spare basket) (&Basket-labelled basket)] => [#f #f]))

    (test-case "aliases, nesting and renaming"
      (check-nuts (lambda (x) => (Maybe Snack) x)
                  (lambda (x) => (Maybe (Maybe (Maybe Nut))) x)
                  (lambda (x) => (Perhaps (Maybe Snack)) x))
      (check (let (Maybe list) (Maybe 1)) => [1]))

    (test-case "only #f is null"
      (def (sort-out procedure) (outcomes procedure #f (void) [] #!eof 0))
      (check (sort-out (lambda (x) => (Maybe :fixnum) x))
             => '(same violation violation violation same))
      (check (sort-out (lambda (x) => (Maybe :void) x))
             => '(same same violation violation violation))
      (check (sort-out (lambda (x) => (Maybe :t) x)) => '(same same same same same))
      (check (sort-out (lambda (x) => :void x)) => '(same same same same same)))

    (test-case "the body runs once"
      (def runs 0)
      (def (counted x) => (Maybe Edible) (set! runs (+ runs 1)) x)
      (outcomes counted #f (Nut 1) 5)
      (check runs => 3))

    (test-case "a tail call skips only a check that its callee makes"
      (def (acorn x) => (Maybe Acorn) x)
      (def (pair x) => (Maybe :pair) x)
      (def (thread x) => (Maybe :thread) x)
      (def (promised (x : :t)) => Nut x)
      (def changing (lambda (x) => (Maybe Nut) x))
      (def (searching x) => (Maybe Nut)
        (let again ((n 3))
          (cond ((= n 0) x) ((eq? x 'never) (searching x)) (else (again (- n 1))))))
      (def (counting x) => (Maybe Nut)
        (def (depth n) (cond ((eq? x 'never) (counting x)) ((= n 0) 0) (else (depth (- n 1)) x)))
        (depth 2))
      (set! changing identity)
      (check-nuts searching counting
                  (lambda (x) => (Maybe Nut) (if (Acorn? x) (acorn x) x))
                  (lambda (x) => (Maybe Nut) (promised x))
                  (lambda (x) => (Maybe Nut) (changing x)))
      (check-nuts (lambda (x) => (Maybe Nut) (let-values (((y) x)) (if (Acorn? y) (acorn y) y)))
                  (lambda (x) => (Maybe Nut) (apply (case-lambda ((a) a) ((a b) => (Maybe Nut) b)) [x])))
      (check (outcomes (lambda (x) => (Maybe Acorn) (plain x)) (Nut 1)) => '(violation))
      (check (outcomes (lambda (x) => (Maybe :list) (pair x)) [1] [1 . 2]) => '(same violation))
      (check (outcomes (lambda (x) => (Maybe :object) (thread x)) (current-thread)) => '(violation))
      (check (outcomes (lambda (x) => (Maybe Edible) (plain x)) (Nut 1)) => '(view)))

    (test-case "results from another module"
      (check (map (lambda (name) (let (jar (find-jar name)) (and jar (jar-grams jar)))) '(rice tea))
             => [500 #f])
      (check-exception (jar-grams (find-jar 'tea)) contract-violation-error?)
      (check (diagnostics-of (def (f (name : :symbol)) => Jar (find-jar name)))
             => '(nullable-result))
      (check (diagnostics-of (def (f name) => Jar (or (find-jar name) (error "no jar" name))))
             => []))

    (test-case "Maybe has one place and one shape"
      (check (diagnostics-of (Maybe 3)) => '(misplaced-maybe))
      (check (diagnostics-of (list Maybe)) => '(keyword-as-value))
      (check (diagnostics-of (lambda () => Maybe #f)) => '(malformed-maybe))
      (check (diagnostics-of (lambda () => (Maybe) #f)) => '(malformed-maybe))
      (check (diagnostics-of (lambda () => (Maybe Nut Stone) #f)) => '(malformed-maybe))
      (check (diagnostics-of (lambda () => (Maybe . Nut) #f)) => '(malformed-maybe))
      (check (diagnostics-of (lambda () => (Maybe (Maybe)) #f)) => '(malformed-maybe))
      (check (diagnostics-of (lambda () => :? Nut #f)) => '(malformed-result))
      (check (diagnostics-of (lambda () => (maybe Nut) #f)) => '(malformed-result))
      (check (diagnostics-of (lambda () => (Maybe (list-of Nut)) #f)) => '(malformed-result))
      (check (diagnostics-of (lambda () => (Maybe unknown) #f)) => '(unknown-type))
      (check (diagnostics-of (interface Empty (get) => (Maybe))) => '(malformed-maybe))
      (check (diagnostics-of (lambda (Maybe) => (Maybe Nut) #f)) => '(shadowed-maybe))
      (check (diagnostics-of (defrule (Maybe type) type) (lambda () => (Maybe Nut) #f))
             => '(shadowed-maybe)))

    (test-case "Maybe is no contract"
      (check (diagnostics-of (lambda ((x : (Maybe Nut))) x)) => '(misplaced-maybe))
      (check (diagnostics-of (defstruct Tin ((x : (Perhaps Nut))))) => '(misplaced-maybe))
      (check (diagnostics-of (using (x #f : (Maybe Nut)) x)) => '(misplaced-maybe))
      (check (diagnostics-of (: #f (Maybe Nut))) => '(misplaced-maybe)))

    (test-case "a body that can never fit is rejected"
      (check (car (diagnostics-of (def (f) => (Maybe :fixnum) "one"))) => 'maybe-mismatch)
      (check (car (diagnostics-of (def (f) => (Maybe :void) 'done))) => 'maybe-mismatch)
      (check (car (diagnostics-of (def (f (s : Stone)) => (Maybe Nut) s))) => 'maybe-mismatch)
      (check (car (diagnostics-of (lambda (c) => (Maybe :symbol) (if c 1 2.5)))) => 'maybe-mismatch)
      (check (car (diagnostics-of (definline (f) => (Maybe Nut) (Stone)))) => 'maybe-mismatch))

    (test-case "any other body is left to its check"
      (def (wider (x : :real)) => (Maybe :fixnum) x)
      (def (truth (x : :boolean)) => (Maybe :fixnum) x)
      (def (nullable (x :? :string)) => (Maybe :fixnum) x)
      (def (raw (x : Stone)) => (Maybe Edible) x)
      (check (outcomes wider 1 1.5) => '(same violation))
      (check (outcomes truth #f #t) => '(same violation))
      (check (outcomes nullable #f "a") => '(same violation))
      (check (outcomes raw (Stone)) => '(cast-error)))

    (test-case "a nullable body is no ordinary result"
      (check (diagnostics-of (def (f (n :? :fixnum)) => :fixnum n)) => '(nullable-result))
      (check (diagnostics-of (def (f (x : :t)) => Nut (plain x))) => '(nullable-result))
      (check (diagnostics-of (def (f (x : :t)) => Nut (and x (Nut 1)))) => '(nullable-result))
      (check (diagnostics-of (def (f (x : :t)) => Edible (try-Edible x))) => '(nullable-result))
      (check (diagnostics-of (def (f (n :? :fixnum)) => :fixnum (if n n 0))) => [])
      (check (diagnostics-of (def (f (b :? :true)) => :boolean b)) => []))))
