;; Precedence lists: from c4-linearize, from defclass and from make-class-type.
(import :std/test :gerbil/runtime/c3)
(export c3-test)

(defclass Animal (name))
(defclass (Swimmer Animal) (depth))
(defclass (Flyer Animal) (height))
(defclass (Walker Animal) (pace))
(defclass (Duck Flyer Swimmer Walker) ())
(defclass (Otter Swimmer Walker) ())
(defclass Tagged (tag))
(defclass (Hybrid Otter Tagged Flyer) ())

(defstruct node (key))
(defstruct (branch node) (left right))
(defclass (Counted node) (count))
(defclass (Index Counted Tagged branch) ())
(defstruct (leaf Tagged node) (value))

(def (names class) (map class-type-name (class-precedence-list class)))

;; A graph lists each class with its direct superclasses. Names that start with s are structs.
(def (order graph class)
  (let-values (((classes struct) (linearize graph class))) classes))

(def (linearize graph class)
  (c4-linearize [class] (cond ((assq class graph) => cdr) (else []))
                get-precedence-list: (lambda (super) (order graph super))
                struct: (lambda (name) (string-prefix? "s" (symbol->string name)))))

(def (make name supers . properties) (make-class-type name name supers [] properties #f))

(def c3-test
  (test-suite "precedence lists"
    (test-case "one superclass or none"
      (check (order '() 'a) => '(a))
      (check (order '((c b) (b a)) 'c) => '(c b a)))
    (test-case "a shared ancestor waits for all its subclasses"
      (check (order '((d b c) (b a) (c a)) 'd) => '(d b c a))
      (check (order '((f d e) (d a b) (e c b)) 'f) => '(f d a e c b))
      (check (order '((f d e) (d a c) (e a b)) 'f) => '(f d e a c b)))
    (test-case "no order"
      (check-exception (order '((c a b) (b a)) 'c) error?)
      (check-exception (order '((e c d) (c a b) (d b a)) 'e) error?)
      (check-exception (order '((b a a)) 'b) error?))
    (test-case "structs come last"
      (check (order '((d b c) (b a s1)) 'd) => '(d b a c s1))
      (check (order '((d b c) (b s1) (c s2) (s2 m s1)) 'd) => '(d b c s2 m s1))
      (check (order '((d b c) (b m) (c s1) (s1 m)) 'd) => '(d b c s1 m))
      (check-exception (order '((c s1 s2)) 'c) error?)
      (check-exception (order '((c s1 m)) 'c) error?))
    (test-case "the nearest struct is the second result"
      (check (values->list (linearize '((c m s2) (s2 s1)) 'c)) => '((c m s2 s1) s2))
      (check (values->list (linearize '((c m)) 'c)) => '((c m) #f)))
    (test-case "classes compared by another predicate"
      (let-values (((classes struct)
                    (c4-linearize [] ["b" "c"]
                                  get-precedence-list: (lambda (name) [name (string #\a)])
                                  struct: not eq: string=?)))
        (check classes => ["b" "c" "a"])))
    (test-case "defclass"
      (check (names Duck::t) => '(Duck Flyer Swimmer Walker Animal object t))
      (check (names Hybrid::t) => '(Hybrid Otter Swimmer Walker Tagged Flyer Animal object t))
      (check (names Index::t) => '(Index Counted Tagged branch node object t))
      (check (class-type-precedence-list Tagged::t) => [object::t t::t])
      (check (class-type-super Index::t) => branch::t))
    (test-case "slots follow the list from its far end"
      (check (class-type-slot-list Duck::t) => '(name pace depth height))
      (check (class-type-slot-vector Index::t) => #(__class key left right tag count))
      (check (cdr (struct->list (leaf 'k 't 'v))) => '(k t v))
      (check (Tagged-tag (leaf 'k 't 'v)) => 't))
    (test-case "system classes"
      (check (names fixnum::t) => '(fixnum integer real number immediate t))
      (check (names null::t) => '(null list atom immediate t))
      (check (names t::t) => '(t)))
    (test-case "make-class-type"
      (check (names (make 'Seal [Otter::t Tagged::t object::t]))
             => '(Seal Otter Swimmer Walker Animal Tagged object t))
      (check-exception (make 'Odd [Animal::t Swimmer::t]) exception?)
      (check-exception (make 'Odd [branch::t leaf::t]) exception?)
      (check-exception (make 'Odd [(make 'Last [] '(final: . #t))]) exception?))
    (test-case "a long line of ancestors"
      (let* ((line (foldl (lambda (i line) (cons (make 'Link [(car line)]) line))
                          [Tagged::t] (iota 200)))
             (last (make-instance (car line) tag: 1)))
        (check (andmap (cut class-instance? <> last) line) => #t)
        (check (class-instance? (car line) (make-instance (cadr line))) => #f)
        (check (class-instance? (car line) (Tagged)) => #f)))))
