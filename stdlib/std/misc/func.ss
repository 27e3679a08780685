;; Combinators for procedures and predicates.
(export (except-out #t define-composer passes?) compose (rename: compose compose/values)
        (rename: rcompose rcompose/values) (rename: @compose @compose/values)
        (rename: @rcompose @rcompose/values))

;; A procedure that gives the value, or if that is a procedure, its result for the arguments.
(def (always value . arguments)
  (if (procedure? value) (lambda _ (apply value arguments)) (lambda _ value)))

;; A list of as many results of `always`.
(def (repeat value (count : :integer) . arguments)
  (let (next (apply always value arguments))
    (do ((left count (- left 1)) (results '() (cons (next) results)))
        ((<= left 0) (reverse results)))))

;; As `compose`, with the values flowing from left to right.
(def (rcompose f . more) (apply compose (reverse (cons f more))))

;; As `rcompose`, for procedures of one argument.
(def (rcompose1 f . more) (fold (lambda (next first) (lambda (x) (next (first x)))) f more))

;; As `compose`, for procedures of one argument.
(def (compose1 f . more) (apply rcompose1 (reverse (cons f more))))

;; The same as macros, through which the optimizer sees.
(defrule (define-composer forward backward (outer inner) combination)
  (begin
    ;; Composes from left to right, as a macro.
    (defrules forward ()
      ((_ f) f)
      ((_ f . more) (let ((inner f) (outer (forward . more))) combination)))
    ;; Composes from right to left, as a macro.
    (defrules backward ()
      ((_ f) f)
      ((_ f . more) (let ((outer f) (inner (backward . more))) combination)))))

(define-composer @rcompose1 @compose1 (outer inner) (lambda (x) (outer (inner x))))
(define-composer @rcompose @compose (outer inner) (compose outer inner))

(def (passes? test value same?) (if (procedure? test) (test value) (same? test value)))

;; Whether the value passes all the tests. Each test is a predicate, or else a value to compare
;; with.
(def (every-of (tests : :list) value test: (same? equal?))
  (andmap (cut passes? <> value same?) tests))

;; Whether the value passes any of the tests, which are as for `every-of`.
(def (any-of (tests : :list) value test: (same? equal?))
  (and (ormap (cut passes? <> value same?) tests) #t))

;; The predicate that `every-of` is with these tests.
(def (pred-every-of (tests : :list) test: (same? equal?))
  (lambda (value) (every-of tests #!key value test: same?)))

;; The predicate that `any-of` is with these tests.
(def (pred-any-of (tests : :list) test: (same? equal?))
  (lambda (value) (any-of tests #!key value test: same?)))

;; The predicate, until it has held `limit` times.
(def (pred-limit (holds? : :procedure) (limit :? :real))
  (def left limit)
  (if limit
    (lambda (value) (and (> left 0) (holds? value) (begin (set! left (- left 1)) #t)))
    holds?))

;; A predicate that holds when its latest arguments have spelled out the list. Matches do not
;; overlap.
(def (pred-sequence (items : :list) (limit :? :real := #f))
  ;; What each match that is under way still lacks.
  (def pending '())
  (def ((after value) rest) (and (pair? rest) (equal? value (car rest)) (cdr rest)))
  (pred-limit (lambda (value)
                (let* ((rests (filter-map (after value) (cons items pending)))
                       (matched? (any null? rests)))
                  (set! pending (if matched? '() rests))
                  matched?))
              limit))

;; A predicate for whether this one has held of all its arguments so far.
(def (pred-and (holds? : :procedure))
  (def so-far #t)
  (lambda (value) (set! so-far (and so-far (holds? value) #t)) so-far))

;; A predicate for whether this one has held of any of its arguments so far.
(def (pred-or (holds? : :procedure))
  (def so-far #f)
  (lambda (value) (set! so-far (or so-far (and (holds? value) #t))) so-far))
