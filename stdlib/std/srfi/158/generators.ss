;; Making generators, from data and from other generators.
;; For the library's own use.
(import ./consumers (only-in :std/iter in-coroutine yield Iterator-next!))
(export (except-out #t walking with-next))

;; Gives `item` and goes on to the state `next`, for as long as `more?` holds.
(defrule (walking (state first) more? item next)
  (let (state first)
    (lambda () (if more? (begin0 item (set! state next)) #!eof))))

(defrule (with-next (item source) body ...)
  (let (item (source))
    (if (eof-object? item) item (let () body ...))))

;; A generator of the elements of a list.
(def (list->generator items) (walking (rest items) (pair? rest) (car rest) (cdr rest)))

;; A generator of its arguments.
(def (generator . items) (list->generator items))

;; A generator of its arguments, again and again.
(def (circular-generator item . more) (list->generator (apply circular-list item more)))

;; The numbers are inexact if the start or the step is.
(def* make-range-generator
  ((start) (walking (n start) #t n (+ n 1)))
  ((start end) (make-range-generator start end 1))
  (((start : :real) (end : :real) (step : :real))
   (walking (n (if (exact? step) start (inexact start))) (< n end) n (+ n step))))

;; A generator of so many numbers, from the start on.
(def (make-iota-generator (count : :fixnum) (start : :number := 0) (step : :number := 1))
  (let (first (if (exact? step) start (inexact start)))
    (walking (i 0) (< i count) (+ first (* i step)) (+ i 1))))

;; A generator of the elements of a range.
(def (vector->generator (v : :vector) (start 0) (end (vector-length v)))
  (walking (i start) (< i end) (vector-ref v i) (+ i 1)))

;; A generator of the elements of a range, from its end.
(def (reverse-vector->generator (v : :vector) (end (vector-length v)) (start 0))
  (walking (i end) (> i start) (vector-ref v (- i 1)) (- i 1)))

;; A generator of the characters of a range.
(def (string->generator (text : :string) (start 0) (end (string-length text)))
  (walking (i start) (< i end) (string-ref text i) (+ i 1)))

;; A generator of the bytes of a range.
(def (bytevector->generator (bytes : :u8vector) (start 0) (end (u8vector-length bytes)))
  (walking (i start) (< i end) (u8vector-ref bytes i) (+ i 1)))

;; A generator of what the body passes to the procedure that it is given.
(def (make-coroutine-generator (body : :procedure))
  (let (it (in-coroutine body yield))
    (lambda () (Iterator-next! it))))

;; A generator of what `for-each` visits in the container.
(def (make-for-each-generator (for-each : :procedure) container)
  (make-coroutine-generator (lambda (yield) (for-each yield container))))

;; A generator of the items of successive seeds, until one passes `stop?`.
(def (make-unfold-generator (stop? : :procedure) (item-of : :procedure) (successor : :procedure)
                            seed)
  (def done? #f)
  (walking (seed seed) (begin (set! done? (or done? (stop? seed))) (not done?))
           (item-of seed) (successor seed)))

;; The items of each generator in turn.
(def (gappend . sources)
  (rec (next)
    (if (null? sources)
      #!eof
      (let (item ((car sources)))
        (cond ((eof-object? item) (set! sources (cdr sources)) (next))
              (else item))))))

;; The operands, and then the items of the last, which is a generator.
(def (gcons* . operands) (gappend (list->generator (drop-right operands 1)) (last operands)))

;; The elements of the lists that the source gives.
(def (gflatten (source : :procedure))
  (def pending '())
  (rec (next)
    (if (pair? pending)
      (begin0 (car pending) (set! pending (cdr pending)))
      (with-next (items source) (set! pending items) (next)))))

;; The items, in lists of so many.
(def (ggroup (source : :procedure) (size : :fixnum) (padding absent-obj))
  (lambda ()
    (let (items (generator->list source size))
      (cond ((null? items) #!eof)
            ((eq? padding absent-obj) items)
            (else (append items (make-list (- size (length items)) padding)))))))

;; The items of sorted generators, in order.
(def (gmerge (less? : :procedure) (source : :procedure) . more)
  (fold (lambda (right left)
          (let ((a (left)) (b (right)))
            (lambda ()
              (cond ((and (not (eof-object? b)) (or (eof-object? a) (less? b a)))
                     (begin0 b (set! b (right))))
                    ((eof-object? a) a)
                    (else (begin0 a (set! a (left))))))))
        source more))

;; What `f` gives for the items of the generators, until one ends.
(def* gmap
  (((f : :procedure) source) (lambda () (with-next (item source) (f item))))
  (((f : :procedure) . sources) (gmap (cut apply f <>) (side-by-side sources))))

;; As `gmap`, where `f` also gets a seed, and gives an item and the next seed.
(def (gcombine (f : :procedure) seed . sources)
  (gmap (lambda (items)
          (let ((values item next) (apply f [items ... seed]))
            (set! seed next)
            item))
        (side-by-side sources)))

;; The items that pass the test.
(def (gfilter (keep? : :procedure) (source : :procedure))
  (rec (next) (with-next (item source) (if (keep? item) item (next)))))

;; The items that fail the test.
(def (gremove (drop? : :procedure) (source : :procedure)) (gfilter (? (not drop?)) source))

;; The items that are not the same as the unwanted one.
(def (gdelete unwanted (source : :procedure) (same? : :procedure := equal?))
  (gremove (cut same? unwanted <>) source))

;; The items for which `(step item seed)` gives true, and then the next seed.
(def (gstate-filter (step : :procedure) seed (source : :procedure))
  (gfilter (lambda (item) (let ((values keep? next) (step item seed)) (set! seed next) keep?))
           source))

;; The first so many items. With a padding, that makes up for those that are missing.
(def (gtake (source : :procedure) (count : :fixnum) (padding #!eof))
  (walking (left count) (> left 0) (let (item (source)) (if (eof-object? item) padding item))
           (- left 1)))

;; All but the first so many items.
(def (gdrop (source : :procedure) (count : :fixnum))
  (gstate-filter (lambda (item left) (values (<= left 0) (- left 1))) count source))

;; The items before the first that fails the test.
(def (gtake-while (keep? : :procedure) (source : :procedure))
  (def done? #f)
  (lambda ()
    (let (item (if done? #!eof (source)))
      (set! done? (or (eof-object? item) (not (keep? item))))
      (if done? #!eof item))))

;; The items from the first on that fails the test.
(def (gdrop-while (drop? : :procedure) (source : :procedure))
  (gstate-filter (lambda (item started?) (let (keep? (or started? (not (drop? item))))
                                           (values keep? keep?)))
                 #f source))

;; The first of each run of items that are the same.
(def (gdelete-neighbor-dups (source : :procedure) (same? : :procedure := equal?))
  (gstate-filter (lambda (item kept)
                   (if (and kept (same? (unbox kept) item))
                     (values #f kept)
                     (values #t (box item))))
                 #f source))

;; The items at the indexes that another generator gives. The indices must increase.
(def (gindex (source : :procedure) (indices : :procedure))
  (def position 0)
  (gmap (lambda (index)
          (let skip ()
            (with-next (item source)
              (set! position (+ position 1))
              (if (> position index) item (skip)))))
        indices))

;; The items for which another generator gives a true value.
(def (gselect (source : :procedure) (choices : :procedure))
  (gmap car (gfilter cadr (side-by-side [source choices]))))
