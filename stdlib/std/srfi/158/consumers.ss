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

;; As `generator->list`, in reverse order.
(def (generator->reverse-list (source : :procedure) (count #f))
  (generator-fold cons '() (limited source count)))

;; The list of its items, or of at most so many.
(def (generator->list (source : :procedure) (count #f))
  (reverse (generator->reverse-list source count)))

;; The vector of its items, or of at most so many.
(def (generator->vector (source : :procedure) (count #f))
  (list->vector (generator->list source count)))

;; The string of its characters, or of at most so many.
(def (generator->string (source : :procedure) (count #f))
  (list->string (generator->list source count)))

;; Stores its items from an index on, as far as they fit, and gives the vector.
(def (generator->vector! (v : :vector) (at : :fixnum) (source : :procedure))
  (vector-copy! v at (generator->vector source (- (vector-length v) at)))
  v)

;; Calls `visit` on the items of the generators, until one ends.
(def (generator-for-each (visit : :procedure) . sources)
  (generator-fold (lambda (items nothing) (apply visit items) nothing) #!void
                  (side-by-side sources)))

;; The list of what `f` gives for the items of the generators, until one ends.
(def (generator-map->list (f : :procedure) . sources)
  (reverse (generator-fold (lambda (items results) (cons (apply f items) results))
                           '() (side-by-side sources))))

;; The first true value that the test gives for an item, or #f.
(def (generator-any (test : :procedure) (source : :procedure))
  (let loop ()
    (let (item (source))
      (and (not (eof-object? item)) (or (test item) (loop))))))

;; What the test gives for the last item, unless it gives #f before.
(def (generator-every (test : :procedure) (source : :procedure))
  (let loop ((latest #t))
    (let (item (if latest (source) #!eof))
      (if (eof-object? item) latest (loop (test item))))))

;; The first item that passes the test, or #f.
(def (generator-find (wanted? : :procedure) (source : :procedure))
  (alet (found (generator-any (lambda (item) (and (wanted? item) (box item))) source))
    (unbox found)))

;; How many items pass the test.
(def (generator-count (wanted? : :procedure) (source : :procedure))
  (generator-fold (lambda (item count) (if (wanted? item) (+ count 1) count)) 0 source))

;; Has a procedure such as `unfold` build a collection of the items.
(def (generator-unfold (source : :procedure) (unfold : :procedure) . more)
  (apply unfold eof-object? identity (lambda (item) (source)) (source) more))

;; A procedure that takes values, and on #!eof returns what they came to.
(def (make-accumulator (combine : :procedure) state (finish : :procedure))
  (lambda (item) (if (eof-object? item) (finish state) (set! state (combine item state)))))

;; An accumulator that counts its items.
(def (count-accumulator) (make-accumulator (lambda (item count) (+ count 1)) 0 identity))
;; An accumulator that adds its items.
(def (sum-accumulator) (make-accumulator + 0 identity))
;; An accumulator that multiplies its items.
(def (product-accumulator) (make-accumulator * 1 identity))
;; An accumulator that gives a list, with the latest item first.
(def (reverse-list-accumulator) (make-accumulator cons '() identity))
;; An accumulator that gives a list.
(def (list-accumulator) (make-accumulator cons '() reverse))
;; An accumulator that gives a vector, with the latest item first.
(def (reverse-vector-accumulator) (make-accumulator cons '() list->vector))
;; An accumulator that gives a vector.
(def (vector-accumulator) (make-accumulator cons '() (compose list->vector reverse)))
;; An accumulator that gives a string.
(def (string-accumulator) (make-accumulator cons '() (compose list->string reverse)))
;; An accumulator that gives a bytevector.
(def (bytevector-accumulator) (make-accumulator cons '() (compose list->u8vector reverse)))

(def (filler store! target at)
  (make-accumulator (lambda (item at) (store! target at item) (+ at 1)) at (lambda (end) target)))

;; An accumulator that stores in this vector, from an index on.
(def (vector-accumulator! (v : :vector) (at : :fixnum)) (filler vector-set! v at))
;; An accumulator that stores in this bytevector, from an index on.
(def (bytevector-accumulator! (bytes : :u8vector) (at : :fixnum)) (filler u8vector-set! bytes at))
