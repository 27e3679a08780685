;; Using up generators, and accumulators.
;; For the library's own use.
(export (except-out #t limited filler))

;; A generator of lists, with a value from each source.
(def (side-by-side sources)
  (lambda ()
    (let (items (map (lambda (source) (source)) sources))
      (if (ormap eof-object? items) #!eof items))))

;; Calls `(f item ... result)` until a generator ends.
(def* generator-fold
  (((f : :procedure) seed (source : :procedure))
   (let loop ((result seed))
     (let (item (source))
       (if (eof-object? item) result (loop (f item result))))))
  ((f seed . sources)
   (generator-fold (lambda (items result) (apply f [items ... result])) seed
                   (side-by-side sources))))

(def (limited source count)
  (if count
    (lambda () (cond ((> count 0) (set! count (- count 1)) (source)) (else #!eof)))
    source))

(def (generator->reverse-list source (count #f)) (generator-fold cons '() (limited source count)))
(def (generator->list source (count #f)) (reverse (generator->reverse-list source count)))
(def (generator->vector source (count #f)) (list->vector (generator->list source count)))
(def (generator->string source (count #f)) (list->string (generator->list source count)))

(def (generator->vector! (v : :vector) (at : :fixnum) source)
  (vector-copy! v at (generator->vector source (- (vector-length v) at)))
  v)

(def (generator-for-each (visit : :procedure) . sources)
  (generator-fold (lambda (items nothing) (apply visit items) nothing) #!void
                  (side-by-side sources)))

(def (generator-map->list (f : :procedure) . sources)
  (reverse (generator-fold (lambda (items results) (cons (apply f items) results))
                           '() (side-by-side sources))))

(def (generator-any (test : :procedure) (source : :procedure))
  (let loop ()
    (let (item (source))
      (and (not (eof-object? item)) (or (test item) (loop))))))

(def (generator-every (test : :procedure) (source : :procedure))
  (let loop ((latest #t))
    (let (item (if latest (source) #!eof))
      (if (eof-object? item) latest (loop (test item))))))

(def (generator-find (wanted? : :procedure) source)
  (alet (found (generator-any (lambda (item) (and (wanted? item) (box item))) source))
    (unbox found)))

(def (generator-count (wanted? : :procedure) source)
  (generator-fold (lambda (item count) (if (wanted? item) (+ count 1) count)) 0 source))

;; Has a procedure such as `unfold` build a collection of the items.
(def (generator-unfold (source : :procedure) (unfold : :procedure) . more)
  (apply unfold eof-object? identity (lambda (item) (source)) (source) more))

;; A procedure that takes values, and on #!eof returns what they came to.
(def (make-accumulator (combine : :procedure) state (finish : :procedure))
  (lambda (item) (if (eof-object? item) (finish state) (set! state (combine item state)))))

(def (count-accumulator) (make-accumulator (lambda (item count) (+ count 1)) 0 identity))
(def (sum-accumulator) (make-accumulator + 0 identity))
(def (product-accumulator) (make-accumulator * 1 identity))
(def (reverse-list-accumulator) (make-accumulator cons '() identity))
(def (list-accumulator) (make-accumulator cons '() reverse))
(def (reverse-vector-accumulator) (make-accumulator cons '() list->vector))
(def (vector-accumulator) (make-accumulator cons '() (compose list->vector reverse)))
(def (string-accumulator) (make-accumulator cons '() (compose list->string reverse)))
(def (bytevector-accumulator) (make-accumulator cons '() (compose list->u8vector reverse)))

(def (filler store! target at)
  (make-accumulator (lambda (item at) (store! target at item) (+ at 1)) at (lambda (end) target)))

(def (vector-accumulator! (v : :vector) (at : :fixnum)) (filler vector-set! v at))
(def (bytevector-accumulator! (bytes : :u8vector) (at : :fixnum)) (filler u8vector-set! bytes at))
