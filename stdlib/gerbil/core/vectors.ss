;; Gambit's procedures on vectors.
prelude: :gerbil/core/base
(import ./lists)
(export #t (rename: vector-set! vector-ref-set!))

;; A copy of a range.
(def (subvector (v : :vector) (start : :natural) (end : :natural)) (%vector-copy v start end))

;; The elements from an index on.
(def (subvector->list (v : :vector) (start : :natural := 0))
  (%vector->list v start (vector-length v)))

;; Stores a value in a range.
(def (subvector-fill! (v : :vector) (start : :natural) (end : :natural) fill)
  (%vector-fill! v fill start end))

;; Copies a range of `from` into `to`, from the index `at` on.
(def (subvector-move! (from : :vector) (start : :natural) (end : :natural)
                      (to : :vector) (at : :natural))
  (%vector-copy! to at from start end))

;; Appends the vectors, with the elements of the separator between them.
(def (vector-concatenate (vectors : :list) (separator : :vector := '#()))
  (%join-vectors (%intersperse vectors separator)))

;; A copy with another item at an index.
(def (vector-set (v : :vector) index item)
  (let ((copy (vector-copy v)))
    (vector-set! copy index item)
    copy))

;; Exchanges the elements at two indexes.
(def (vector-swap! (v : :vector) i j)
  (let ((a (vector-ref v i)) (b (vector-ref v j)))
    (vector-set! v i b)
    (vector-set! v j a)))

;; Stores `new` if the element is eq? to `expected`, and gives what it was.
(def (vector-cas! (v : :vector) index new expected)
  (let ((old (vector-ref v index)))
    (when (eq? old expected) (vector-set! v index new))
    old))

;; Adds to an element, which is a fixnum, and gives what it was.
(def (vector-inc! (v : :vector) index (step : :fixnum := 1))
  (let ((old (vector-ref v index)))
    (vector-set! v index (%fxwrap+ old step))
    old))

(def (%shortest (v : :vector) more)
  (if (null? more) (vector-length v) (min (vector-length v) (%shortest (car more) (cdr more)))))

(def (%column vectors index) (map (lambda (v) (vector-ref v index)) vectors))

;; A procedure of `f`, some parameters and any number of vectors. In `body`, `size` is the length of
;; the shortest, and `(call i extra ...)` applies `f` to the extras and the elements at an index.
(defrule (%over-vectors (f parameter ...) size (call extra ...) body)
  (case-lambda
    (((f : :procedure) parameter ... (v : :vector))
     (let ((size (vector-length v))
           (call (lambda (i extra ...) (f extra ... (vector-ref v i)))))
       body))
    (((f : :procedure) parameter ... (v : :vector) . more)
     (let ((size (%shortest v more))
           (call (lambda (i extra ...) (apply f extra ... (%column (cons v more) i)))))
       body))))

;; Calls `(f result element ...)` from the first elements on.
(def vector-fold
  (%over-vectors (f seed) size (call so-far)
    (let loop ((i 0) (result seed))
      (if (< i size) (loop (+ i 1) (call i result)) result))))

;; Calls `(f result element ...)` from the last elements on.
(def vector-fold-right
  (%over-vectors (f seed) size (call so-far)
    (let loop ((i (- size 1)) (result seed))
      (if (< i 0) result (loop (- i 1) (call i result))))))

;; The first true value that `f` gives for the elements, or #f.
(def vector-any
  (%over-vectors (f) size (call)
    (let loop ((i 0))
      (and (< i size) (or (call i) (loop (+ i 1)))))))

;; What `f` gives for the last elements, unless it gives #f before.
(def vector-every
  (%over-vectors (f) size (call)
    (let loop ((i 0) (latest #t))
      (if (and latest (< i size)) (loop (+ i 1) (call i)) latest))))

(def (%unfold f size seeds start step)
  (let ((v (make-vector size)))
    (let loop ((i start) (seeds seeds))
      (if (< -1 i size)
          (call-with-values (lambda () (%apply f (cons i seeds)))
            (lambda (item . seeds)
              (vector-set! v i item)
              (loop (+ i step) seeds)))
          v))))

;; A vector for which `(f index seed ...)` gives each element and the next seeds.
(def (vector-unfold (f : :procedure) (size : :natural) . seeds) (%unfold f size seeds 0 1))

;; As `vector-unfold`, from the last index down.
(def (vector-unfold-right (f : :procedure) (size : :natural) . seeds)
  (%unfold f size seeds (- size 1) -1))

;; A vector of each result of folding `(f result element)`.
(def (vector-cumulate (f : :procedure) seed (v : :vector))
  (let ((results (make-vector (vector-length v))))
    (let loop ((i 0) (so-far seed))
      (if (< i (vector-length v))
          (let ((result (f so-far (vector-ref v i))))
            (vector-set! results i result)
            (loop (+ i 1) result))
          results))))
