;; The iterator protocol, and the iterators of the built-in types.
(export (struct-out iterator) iter iter-end iter-end? iter-next! iter-fini!
        in-iota in-range in-naturals in-hash in-hash-keys in-hash-values
        in-input-port in-input-lines in-input-chars in-input-bytes in-coroutine yield)

(defstruct iterator (e next fini) final: #t constructor: :init!)

(defmethod {:init! iterator}
  (lambda (self state (next : :procedure) (fini :? :procedure := #f))
    (struct-instance-init! self state next fini)))

(defstruct end-of-iteration ())
(def iter-end (end-of-iteration))
(def (iter-end? object) (eq? object iter-end))

(def (iter-next! it) ((iterator-next it) it))

(def (iter-fini! it)
  (let (fini (iterator-fini it))
    (when fini (fini it))))

;; An iterator that gives `item` and goes on to the state `next`, for as long as `more?` holds.
(defrule (stepping (state first) more? item next)
  (make-iterator first
                 (lambda (it)
                   (let (state (iterator-e it))
                     (cond (more? (set! (iterator-e it) next) item)
                           (else iter-end))))))

(defrule (indexing sequence size ref)
  (stepping (i 0) (< i (size sequence)) (ref sequence i) (+ i 1)))

(def (in-list items) (stepping (rest items) (pair? rest) (car rest) (cdr rest)))

(def (iter object)
  (cond ((iterator? object) object)
        ((or (pair? object) (null? object)) (in-list object))
        ((vector? object) (indexing object vector-length vector-ref))
        ((string? object) (indexing object string-length string-ref))
        ((u8vector? object) (indexing object u8vector-length u8vector-ref))
        ((hash-table? object) (in-hash object))
        ((procedure? object) (in-coroutine object))
        ((port? object) (in-input-port object))
        (else {:iter object})))

(def (in-iota (count : :fixnum) (start : :number := 0) (step : :number := 1))
  (stepping (place (cons 0 start)) (< (car place) count) (cdr place)
            (cons (+ (car place) 1) (+ (cdr place) step))))

(def* in-range
  ((end) (in-range 0 end 1))
  (((start : :real) (end : :real)) (in-range start end (if (> start end) -1 1)))
  (((start : :real) (end : :real) (step : :real))
   (stepping (n start) (if (< step 0) (> n end) (< n end)) n (+ n step))))

(def (in-naturals (start : :number := 0) (step : :number := 1))
  (stepping (n start) #t n (+ n step)))

(def (in-hash table)
  (stepping (rest (hash->list table)) (pair? rest) (values (caar rest) (cdar rest)) (cdr rest)))
(def (in-hash-keys table) (in-list (hash-keys table)))
(def (in-hash-values table) (in-list (hash-values table)))

(def (in-input-port (port : :port) (read-one : :procedure := read))
  (make-iterator port
                 (lambda (it)
                   (let (item (read-one port))
                     (if (eof-object? item) iter-end item)))))

(def (in-input-lines port) (in-input-port port read-line))
(def (in-input-chars port) (in-input-port port read-char))
(def (in-input-bytes port) (in-input-port port read-u8))

(def current-yielder (make-parameter #f))

(def (yield . items)
  (let (yielder (current-yielder))
    (unless yielder (error "yield is called outside a coroutine"))
    (yielder (apply values items))))

;; The iterator's state is a thunk that runs the coroutine up to its next item.
(def (in-coroutine (body : :procedure) . arguments)
  (def consumer #f)
  (def (hand-over item resume)
    (set! (iterator-e it) resume)
    (consumer item))
  (def (start)
    (parameterize ((current-yielder
                    (lambda (item) (let/cc resume (hand-over item (cut resume #!void))))))
      (apply body arguments))
    (hand-over iter-end (lambda () iter-end)))
  (def it
    (make-iterator start (lambda (it) (let/cc return (set! consumer return) ((iterator-e it))))))
  it)
