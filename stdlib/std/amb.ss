;; Nondeterministic choice, by backtracking.
(import :std/misc/shuffle)
(export begin-amb begin-amb-random amb amb-find amb-collect amb-assert amb-do amb-do-find
        amb-do-collect amb-exhausted? element-of
        (rename: amb-find one-of) (rename: amb-collect all-of) (rename: amb-assert required))

(defclass (AmbExhausted Exception) ())

;; Whether it is what a search raises when no choice is left.
(def (amb-exhausted? value) (AmbExhausted? value))

(def (raise-exhausted) (raise (AmbExhausted)))

;; `choices` holds a thunk for each way to go on, and `at-end` runs when there is none.
(defstruct search (order choices at-end results) final: #t)

(def (new-search order) (search order '() raise-exhausted '()))
(def current-search (make-parameter (new-search identity)))

;; Runs the body as a search of its own.
(defrule (begin-amb body ...) (parameterize ((current-search (new-search identity))) body ...))

;; As `begin-amb`, and tries the choices in a random order.
(defrule (begin-amb-random body ...)
  (parameterize ((current-search (new-search shuffle))) body ...))

(def (backtrack (s : search))
  (match s.choices
    ([resume . rest] (set! s.choices rest) (resume))
    (else (let (at-end s.at-end)
            (set! s.at-end raise-exhausted)
            (at-end)))))

;; Returns with each element in turn.
(def (element-of (items : :list))
  (using (s (current-search) : search)
    (let/cc return
      (let try-first ((rest (s.order items)))
        (cond ((null? rest) (backtrack s))
              (else (unless (null? (cdr rest))
                      (set! s.choices (cons (cut try-first (cdr rest)) s.choices)))
                    (return (car rest))))))))

;; As `amb`, for a list of thunks.
(def (amb-do (thunks : :list)) ((element-of thunks)))

;; Returns with the value of each expression in turn. Without any, it backtracks.
(defrule (amb expression ...) (amb-do [(lambda () expression) ...]))

;; Backtracks unless the test holds.
(defrule (amb-assert test) (unless test (amb)))

;; As `amb-find`, for thunks.
(def (amb-do-find (thunk : :procedure) (on-failure : :procedure := raise-exhausted))
  (using (s (current-search) : search)
    ((let/cc return
       (let (outer s.at-end)
         (set! s.at-end (lambda () (set! s.at-end outer) (return on-failure)))
         (let (result (thunk))
           (set! s.at-end outer)
           (lambda () result)))))))

;; The first value of the expression, or else that of `failure`.
(defrules amb-find ()
  ((_ expression) (amb-do-find (lambda () expression)))
  ((_ expression failure) (amb-do-find (lambda () expression) (lambda () failure))))

;; As `amb-collect`, for a thunk.
(def (amb-do-collect (thunk : :procedure))
  (using (s (current-search) : search)
    (let/cc return
      (set! s.at-end (lambda ()
                       (let (results (reverse s.results))
                         (set! s.results '())
                         (return results))))
      (let (result (thunk))
        (set! s.results (cons result s.results))
        (backtrack s)))))

;; All the values of the expression, under all the choices that the search has left.
(defrule (amb-collect expression) (amb-do-collect (lambda () expression)))
