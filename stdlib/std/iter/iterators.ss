;; The iterators of the built-in types.
;; For the library's own use.
(import ./interface ./protocol :std/coroutine :std/generic/dispatch)
(export iter :iter in-vector in-string in-u8vector in-iota in-range in-naturals
        (rename: in-naturals in-integers) in-range-inclusive in-number-series
        in-hash in-hash-keys in-hash-values
        in-input-port in-input-lines in-input-chars in-input-bytes in-coroutine in-cothread yield)

(defrule (indexing sequence size ref)
  (stepping (i 0) (< i (size sequence)) (ref sequence i) (+ i 1)))

;; The elements of a vector.
(def (in-vector (items : :vector)) (indexing items vector-length vector-ref))
;; The characters of a string.
(def (in-string (text : :string)) (indexing text string-length string-ref))
;; The bytes of a u8vector.
(def (in-u8vector (bytes : :u8vector)) (indexing bytes u8vector-length u8vector-ref))

;; A class may have this method, and for other ends one named `iter` or `next!`.
(interface OwnIterator (:iter))

(def (usual-iterator object)
  (cond ((iterator? object) object)
        ((or (pair? object) (null? object)) (in-list object))
        ((vector? object) (in-vector object))
        ((string? object) (in-string object))
        ((u8vector? object) (in-u8vector object))
        ((hash-table? object) (in-hash object))
        ((procedure? object) (in-coroutine object))
        ((port? object) (in-input-port object))
        ((try-OwnIterator object) => OwnIterator-:iter)
        ((try-Iterator object) => pulled-from)
        ((try-Iterable object) => (lambda (view) (pulled-from (Iterable-iter view))))
        (else {:iter object})))

(def (pulled-from (source : Iterator))
  (let (object (interface-instance-object source))
    (if (iterator? object) object (until-eof source Iterator-next!))))

;; This is `:iter`, but only in a program that names that, so others carry no generic dispatch.
(def iterate-any #f)

;; (:iter object)
;; The generic function that gives an iterator. A class may add a method to it.
(def :iter
  (let (procedure (generic->procedure (make-generic ':iter usual-iterator)))
    (set! iterate-any procedure)
    procedure))

;; An iterator over anything that a loop takes.
(def (iter object) (if iterate-any (iterate-any object) (usual-iterator object)))

;; So many numbers, from the start on.
(def (in-iota (count : :fixnum) (start : :number := 0) (step : :number := 1))
  (stepping (i 0) (< i count) (+ start (* i step)) (+ i 1)))

;; The numbers from the start up to the end, which is excluded.
(def* in-range
  ((end) (in-range 0 end 1))
  (((start : :real) (end : :real)) (in-range start end (if (> start end) -1 1)))
  (((start : :real) (end : :real) (step : :real))
   (stepping (n start) (if (< step 0) (> n end) (< n end)) n (+ n step))))

;; The numbers from the start on, without end.
(def (in-naturals (start : :number := 0) (step : :number := 1))
  (stepping (n start) #t n (+ n step)))

;; The numbers from the start to the end, which is included.
(def (in-range-inclusive (start : :real) (end : :real) (step : :real := 1))
  (stepping (n start) (if (< step 0) (>= n end) (<= n end)) n (+ n step)))

;; The start, and what `next` makes of each number, until one passes `stop?`.
(def (in-number-series (start : :number) (next : :procedure) (stop? : :procedure))
  (stepping (n start) (not (stop? n)) n (next n)))

;; Each key with its value, as two results.
(def (in-hash (table : :table))
  (stepping (rest (hash->list table)) (pair? rest) (values (caar rest) (cdar rest)) (cdr rest)))

;; The keys that a table has now.
(def (in-hash-keys (table : :table)) (in-list (hash-keys table)))
;; The values that a table has now.
(def (in-hash-values (table : :table)) (in-list (hash-values table)))

;; What `read-one` gets from the port, up to its end.
(def (in-input-port (port : :port) (read-one : :procedure := read)) (until-eof port read-one))

;; The lines of a port.
(def (in-input-lines (port : :port)) (in-input-port port read-line))
;; The characters of a port.
(def (in-input-chars (port : :port)) (in-input-port port read-char))
;; The bytes of a port.
(def (in-input-bytes (port : :port)) (in-input-port port read-u8))

;; `start` makes a coroutine or a cothread of a thunk.
(def (yielded-by start body arguments finish)
  (make-iterator (start (lambda () (apply body arguments) iter-end))
                 (lambda (it) (continue (iterator-e it)))
                 finish))

;; What the body yields.
(def (in-coroutine (body : :procedure) . arguments) (yielded-by coroutine body arguments #f))

;; What the body yields, on a thread of its own.
(def (in-cothread (body : :procedure) . arguments)
  (yielded-by cothread body arguments (lambda (it) (cothread-stop! (iterator-e it) iter-end))))
