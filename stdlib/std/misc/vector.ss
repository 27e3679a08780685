;; Utilities for parts of vectors. An `end` of #f is the vector's length.
(import (only-in ./number least-integer))
(export (except-out #t end-of) (import: :std/vector/indexed))

(def (end-of v end) (or end (vector-length v)))

;; The first index from which on the test holds, or the end.
(def (vector-least-index (holds? : :procedure) (v : :vector) start: (start 0) end: (end #f))
  (least-integer (lambda (i) (holds? (vector-ref v i))) start (end-of v end)))

;; The vector itself if the range is all of it, or else a copy of the range.
(def (maybe-subvector (v : :vector) (start 0) (end #f)) => :vector
  (if (= (- (end-of v end) start) (vector-length v) (end-of v end))
    v
    (subvector v start (end-of v end))))

;; Calls `(f index element)` on a range.
(def (subvector-for-each/index (f : :procedure) (v : :vector) start: (start 0) end: (end #f))
  (do ((i start (+ i 1))) ((>= i (end-of v end)))
    (f i (vector-ref v i))))

;; Calls `(f index element)` on a range, from its end.
(def (subvector-reverse-for-each/index (f : :procedure) (v : :vector)
                                       start: (start 0) end: (end #f))
  (do ((i (- (end-of v end) 1) (- i 1))) ((< i start))
    (f i (vector-ref v i))))

;; Calls `f` on each element of a range.
(def (subvector-for-each (f : :procedure) (v : :vector) start: (start 0) end: (end #f))
  (subvector-for-each/index (lambda (i item) (f item)) v start: start end: end))

;; Calls `f` on each element of a range, from its end.
(def (subvector-reverse-for-each (f : :procedure) (v : :vector) start: (start 0) end: (end #f))
  (subvector-reverse-for-each/index (lambda (i item) (f item)) v start: start end: end))

;; The elements of a range.
(def (subvector->list (v : :vector) start: (start 0) end: (end #f)) => :list
  (vector->list v start (end-of v end)))

;; A new vector of the elements of a range that pass the test.
(def (vector-filter (keep? : :procedure) (v : :vector) start: (start 0) end: (end #f)) => :vector
  (list->vector (filter keep? (vector->list v start (end-of v end)))))

;; A vector of the two parts of a pair, or #f for anything else.
(def (cons->vector value) (and (pair? value) (vector (car value) (cdr value))))
