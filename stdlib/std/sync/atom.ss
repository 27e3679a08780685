;; Boxes whose changes happen one at a time, after those of Clojure.
(import :std/error)
(export atom (rename: Atom? atom?) (rename: Atom-value atom-deref)
        (rename: Atom-validator atom-validator) (rename: Atom-validator-set! atom-validator-set!)
        atom-swap! atom-swap-values! atom-reset! atom-reset-values! atom-compare-and-set!
        atom-add-watch! atom-remove-watch! atom-increment! atomic-counter)

;; A box whose changes happen one at a time.
;;
;; `watches` is an association list.
(defstruct Atom (value (validator :? :procedure) watches mutex) final: #t print: (value))

;; A new atom. The validator must accept each value.
(def (atom (initial #!void) validator: (validator #f)) => Atom
  (Atom initial validator [] (make-mutex 'atom)))

(defrule (locked a body ...) (with-lock (Atom-mutex a) (lambda () body ...)))

(def (store! (a : Atom) new)
  (check-argument (or (not a.validator) (a.validator new)) "valid atom value" new)
  (let (old a.value)
    (set! a.value new)
    (for-each (lambda (watch) ((cdr watch) (car watch) a old new)) a.watches)
    (values old new)))

;; As `atom-swap!`, and gives the old value and the new.
(def (atom-swap-values! (a : Atom) (f : :procedure) . arguments)
  (locked a (store! a (apply f a.value arguments))))

;; As `atom-reset!`, and gives the old value and the new.
(def (atom-reset-values! (a : Atom) new) (locked a (store! a new)))

;; Replaces its value by what `f` makes of that and the arguments, and gives the new one.
(def (atom-swap! (a : Atom) (f : :procedure) . arguments)
  (locked a (store! a (apply f a.value arguments)) a.value))

;; Replaces its value, and gives the new one.
(def (atom-reset! (a : Atom) new) (locked a (store! a new) new))

;; Replaces its value if that is eqv? to `old`, and says whether it did.
(def (atom-compare-and-set! (a : Atom) old new)
  (locked a (and (eqv? a.value old) (begin (store! a new) #t))))

(def (without key watches) (remove (lambda (watch) (equal? (car watch) key)) watches))

;; After each change, `watch` gets the key, the atom, and its old and its new value.
(def (atom-add-watch! (a : Atom) key (watch : :procedure))
  (locked a (set! a.watches (cons (cons key watch) (without key a.watches)))))

;; Removes the watch that has this key.
(def (atom-remove-watch! (a : Atom) key) (locked a (set! a.watches (without key a.watches))))

;; Adds to its value, and gives the new one.
(def (atom-increment! (a : Atom) (step : :number := 1)) (atom-swap! a + step))

;; A procedure that adds 1, or its argument, to a count, and gives that.
(def (atomic-counter (initial : :number := -1)) => :procedure
  (let (count (atom initial))
    (lambda ((step 1)) (atom-increment! count step))))
