;; The utilities of Gerbil's runtime that are not in the prelude.
(import (only-in :gerbil/core/scheduler %atomically))
(export #t)

;; Whether it is a pair or the empty list.
(def (pair-or-null? v) (or (pair? v) (null? v)))

;; The list with one more item at its end. It relinks the last pair.
(def (append1! (items : :list) item) (append! items (list item)))

;; The list without its empty lists. It relinks the pairs.
(def (remove-nulls! (lists : :list))
  (let (head (cons #f lists))
    (let loop ((kept head))
      (cond ((not (pair? (cdr kept))) (cdr head))
            ((null? (cadr kept)) (set-cdr! kept (cddr kept)) (loop kept))
            (else (loop (cdr kept)))))))

;; Moves elements onto `tail` up to the first that satisfies `stop?`, and returns both lists.
(def (append-reverse-until (stop? : :procedure) (items : :list) tail)
  (if (or (null? items) (stop? (car items)))
      (values items tail)
      (append-reverse-until stop? (cdr items) (cons (car items) tail))))

;; On a fixnum in a vector. Threads share one core, so the memory order does not matter.
(def (__atomic-fx-load (items : :vector) index order) (: (vector-ref items index) :fixnum))

;; Adds to a fixnum in a vector, and gives what it was.
(def (__atomic-fx-fetch-add! (items : :vector) index (n : :fixnum) order)
  (let* ((old (__atomic-fx-load items index order)) (new (fxwrap+ old n)))
    (if (%atomically (and (eq? (vector-ref items index) old) (vector-set! items index new)))
        old
        (__atomic-fx-fetch-add! items index n order))))
