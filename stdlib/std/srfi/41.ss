;; SRFI 41: streams, whose elements and tails are computed when first needed.
(import :std/iter/protocol (only-in :jird/lazy delay-force))
(export stream-type stream-lazy stream-eager stream-delay stream-force stream-null stream-pair?
        stream-null? stream-cons stream-car stream-cdr stream-lambda define-stream list->stream
        port->stream stream stream? stream->list stream-append stream-concat stream-constant
        stream-drop stream-drop-while stream-filter stream-fold stream-for-each stream-from
        stream-iterate stream-length stream-let stream-map stream-match stream-of stream-range
        stream-ref stream-reverse stream-scan stream-take stream-take-while stream-unfold
        stream-unfolds stream-zip)

;; A stream.
;;
;; The promise gives a cell or (). A cell holds a promise of the element, and a stream.
(defstruct stream-type (promise) final: #t)
(defstruct cell (first rest) final: #t)

;; Whether it is a stream. It forces nothing.
(def (stream? value) => :boolean (stream-type? value))
;; Computes the first cell of a stream and gives it, or () at the end.
(def (stream-force (s : stream-type)) (force s.promise))
;; A stream whose cell is known already.
(def (stream-eager content) (stream-type (delay content)))

;; A stream whose cell is computed when it is needed.
(defrule (stream-delay content) (stream-type (delay content)))

;; A stream that stands for another, which is computed when it is needed.
(defrule (stream-lazy s) (stream-type (delay-force (stream-type-promise s))))

;; The stream that has no elements.
(def stream-null (stream-eager '()))

;; A stream of an item and a rest, neither of which is evaluated before it is needed.
(defrule (stream-cons item rest) (stream-eager (cell (delay item) (stream-lazy rest))))

;; Whether it is a stream that has an element.
(def (stream-pair? value) (and (stream? value) (cell? (stream-force value))))
;; Whether it is a stream that has no elements.
(def (stream-null? value) (and (stream? value) (null? (stream-force value))))

(def (cell-of (s :~ stream-pair?)) (stream-force s))

;; Its first element.
(def (stream-car s) (force (cell-first (cell-of s))))
;; The stream of all but its first element.
(def (stream-cdr s) (cell-rest (cell-of s)))

(defmethod {:iter stream-type}
  (lambda (self) (stepping (s self) (stream-pair? s) (stream-car s) (stream-cdr s))))

;; A procedure whose body gives a stream, and runs only when that is needed.
(defrule (stream-lambda parameters body ...) (lambda parameters (stream-lazy (let () body ...))))

;; Defines a procedure as `stream-lambda` makes it.
(defrule (define-stream (name . parameters) body ...)
  (def (name . parameters) (stream-lazy (let () body ...))))

;; A named `let` whose procedure is a `stream-lambda`.
(defrule (stream-let name ((variable value) ...) body ...)
  ((letrec ((name (stream-lambda (variable ...) body ...))) name) value ...))

;; A stream of the items, each evaluated when it is needed.
(defrules stream ()
  ((_) stream-null)
  ((again item more ...) (stream-cons item (again more ...))))

;; The items of successive seeds, for as long as they pass `more?`.
(def (stream-unfold (item-of : :procedure) (more? : :procedure) (successor : :procedure) seed)
  (stream-let next ((seed seed))
    (if (more? seed) (stream-cons (item-of seed) (next (successor seed))) stream-null)))

;; The seed, its successor, and so on without end.
(def (stream-iterate (successor : :procedure) seed) (stream-unfold identity true successor seed))

;; The numbers from the start on, without end.
(def (stream-from (start : :number) (step : :number := 1)) (stream-iterate (cut + <> step) start))
;; A stream of the elements of a list.
(def (list->stream (items : :list)) (stream-unfold car pair? cdr items))

;; The items, again and again.
(def (stream-constant . items)
  (stream-unfold car pair? (lambda (rest) (if (null? (cdr rest)) items (cdr rest))) items))

;; The numbers from the start up to the end, which is excluded.
(def (stream-range (start : :real) (end : :real) (step : :real := (if (< start end) 1 -1)))
  (stream-unfold identity (if (> step 0) (cut < <> end) (cut > <> end)) (cut + <> step) start))

;; The characters of a port, each read when it is needed.
(def (port->stream (port : :port := (current-input-port)))
  (stream-let next ()
    (let (char (read-char port))
      (if (eof-object? char) stream-null (stream-cons char (next))))))

;; Calls `(f result element)` from the first element on.
(def (stream-fold (f : :procedure) seed (s : stream-type))
  (let loop ((result seed) (s s))
    (if (stream-null? s) result (loop (f result (stream-car s)) (stream-cdr s)))))

;; The list of its elements, or of at most so many.
(def* stream->list
  ((s) (reverse (stream-fold xcons '() s)))
  ((count s) (stream->list (if count (stream-take count s) s))))

;; How many elements it has. It must end.
(def (stream-length (s : stream-type))
  (do ((s s (stream-cdr s)) (count 0 (+ count 1))) ((stream-null? s) count)))

;; The first so many elements, or all if it has fewer.
(def (stream-take (count :~ nonnegative-fixnum?) (s : stream-type))
  (stream-let next ((count count) (s s))
    (if (or (= count 0) (stream-null? s))
      stream-null
      (stream-cons (stream-car s) (next (- count 1) (stream-cdr s))))))

;; All but the first so many elements.
(def (stream-drop (count :~ nonnegative-fixnum?) (s : stream-type))
  (stream-let next ((count count) (s s))
    (if (or (= count 0) (stream-null? s)) s (next (- count 1) (stream-cdr s)))))

;; The element at an index.
(def (stream-ref (s : stream-type) index) (stream-car (stream-drop index s)))

;; The elements before the first that fails the test.
(def (stream-take-while (keep? : :procedure) (s : stream-type))
  (stream-unfold stream-car (lambda (s) (and (stream-pair? s) (keep? (stream-car s)))) stream-cdr
                 s))

;; The elements from the first on that fails the test.
(def (stream-drop-while (drop? : :procedure) (s : stream-type))
  (stream-let next ((s s))
    (if (and (stream-pair? s) (drop? (stream-car s))) (next (stream-cdr s)) s)))

;; The elements that pass the test.
(def (stream-filter (keep? : :procedure) (s : stream-type))
  (stream-let next ((s s))
    (cond ((stream-null? s) s)
          ((keep? (stream-car s)) (stream-cons (stream-car s) (next (stream-cdr s))))
          (else (next (stream-cdr s))))))

;; What `f` gives for the elements of the streams, until one ends.
(def (stream-map (f : :procedure) (s : stream-type) . more)
  (stream-unfold (lambda (streams) (apply f (map stream-car streams)))
                 (lambda (streams) (not (ormap stream-null? streams)))
                 (cut map stream-cdr <>)
                 (cons s more)))

;; A stream of lists, with an element from each of the streams, until one ends.
(def (stream-zip (s : stream-type) . more) (apply stream-map list s more))

;; Calls `visit` on the elements of the streams, until one ends.
(def (stream-for-each (visit : :procedure) (s : stream-type) . more)
  (stream-fold void #!void (apply stream-map visit s more)))

;; Appends the streams in a stream.
(def (stream-concat (streams : stream-type))
  (stream-let next ((s stream-null) (streams streams))
    (cond ((not (stream-null? s)) (stream-cons (stream-car s) (next (stream-cdr s) streams)))
          ((stream-null? streams) s)
          (else (next (stream-car streams) (stream-cdr streams))))))

;; The last stream is shared, so a stream that appends to itself does not nest ever deeper.
(def (stream-append . streams)
  (if (null? streams)
    stream-null
    (stream-let next ((s (car streams)) (rest (cdr streams)))
      (cond ((null? rest) s)
            ((stream-null? s) (next (car rest) (cdr rest)))
            (else (stream-cons (stream-car s) (next (stream-cdr s) rest)))))))

;; Its elements in reverse order. It must end.
(def (stream-reverse (s : stream-type))
  (stream-let next ((s s) (reversed stream-null))
    (if (stream-null? s) reversed (next (stream-cdr s) (stream-cons (stream-car s) reversed)))))

;; The seed, and each result of `stream-fold`.
(def (stream-scan (f : :procedure) seed (s : stream-type))
  (stream-let next ((result seed) (s s))
    (stream-cons result
                 (if (stream-null? s) s (next (f result (stream-car s)) (stream-cdr s))))))

;; `step` returns the next seed, and for each stream a list of new elements, #f for none yet, or ()
;; at its end.
(def (stream-unfolds (step : :procedure) seed)
  (def rounds
    (stream-let next ((seed seed))
      (let (results (values->list (step seed)))
        (stream-cons (cdr results) (next (car results))))))
  (def (output index)
    (stream-concat
     (stream-map (lambda (items) (list->stream (or items '())))
                 (stream-take-while (? (not null?)) (stream-map (cut list-ref <> index) rounds)))))
  (apply values (list-tabulate (length (stream-car rounds)) output)))

(defrules match-stream ()
  ((_ s () success failure) (if (stream-null? s) success failure))
  ((again s (first . rest) success failure)
   (if (stream-pair? s)
     (let (tail (stream-cdr s))
       (with ((first (stream-car s))) (again tail rest success failure)))
     failure))
  ((_ s name success failure) (with ((name s)) success)))

(defrules fold-clauses ()
  ((_ s) (error "no pattern matches the stream" s))
  ((again s (pattern result) . more) (again s (pattern #t result) . more))
  ((again s (pattern test result) . more)
   (let (otherwise (lambda () (again s . more)))
     (match-stream s pattern (if test result (otherwise)) (otherwise)))))

;; Runs the first clause whose pattern, written as a list, fits the stream.
(defrule (stream-match source clause ...)
  (using (s source : stream-type) (fold-clauses s clause ...)))

;; A comprehension. Each clause is (name in stream), (name is value) or a test.
(defrules stream-of (in is)
  ((_ item) (stream item))
  ((again item (name in source) . more)
   (stream-concat (stream-map (lambda (name) (again item . more)) source)))
  ((again item (name is value) . more) (let (name value) (again item . more)))
  ((again item test . more) (if test (again item . more) stream-null)))
