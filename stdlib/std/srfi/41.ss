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

(def (stream? value) => :boolean (stream-type? value))
(def (stream-force (s : stream-type)) (force s.promise))
(def (stream-eager content) (stream-type (delay content)))

;; A stream whose cell is computed when it is needed.
(defrule (stream-delay content) (stream-type (delay content)))

;; A stream that stands for another, which is computed when it is needed.
(defrule (stream-lazy s) (stream-type (delay-force (stream-type-promise s))))

(def stream-null (stream-eager '()))

;; A stream of an item and a rest, neither of which is evaluated before it is needed.
(defrule (stream-cons item rest) (stream-eager (cell (delay item) (stream-lazy rest))))

(def (stream-pair? value) (and (stream? value) (cell? (stream-force value))))
(def (stream-null? value) (and (stream? value) (null? (stream-force value))))

(def (cell-of (s :~ stream-pair?)) (stream-force s))
(def (stream-car s) (force (cell-first (cell-of s))))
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
(def (list->stream (items : :list)) (stream-unfold car pair? cdr items))

;; The items, again and again.
(def (stream-constant . items)
  (stream-unfold car pair? (lambda (rest) (if (null? (cdr rest)) items (cdr rest))) items))

(def (stream-range (start : :real) (end : :real) (step : :real := (if (< start end) 1 -1)))
  (stream-unfold identity (if (> step 0) (cut < <> end) (cut > <> end)) (cut + <> step) start))

(def (port->stream (port : :port := (current-input-port)))
  (stream-let next ()
    (let (char (read-char port))
      (if (eof-object? char) stream-null (stream-cons char (next))))))

;; Calls `(f result element)` from the first element on.
(def (stream-fold (f : :procedure) seed (s : stream-type))
  (let loop ((result seed) (s s))
    (if (stream-null? s) result (loop (f result (stream-car s)) (stream-cdr s)))))

(def* stream->list
  ((s) (reverse (stream-fold xcons '() s)))
  ((count s) (stream->list (if count (stream-take count s) s))))

(def (stream-length (s : stream-type))
  (do ((s s (stream-cdr s)) (count 0 (+ count 1))) ((stream-null? s) count)))

(def (stream-take (count :~ nonnegative-fixnum?) (s : stream-type))
  (stream-let next ((count count) (s s))
    (if (or (= count 0) (stream-null? s))
      stream-null
      (stream-cons (stream-car s) (next (- count 1) (stream-cdr s))))))

(def (stream-drop (count :~ nonnegative-fixnum?) (s : stream-type))
  (stream-let next ((count count) (s s))
    (if (or (= count 0) (stream-null? s)) s (next (- count 1) (stream-cdr s)))))

(def (stream-ref s index) (stream-car (stream-drop index s)))

(def (stream-take-while (keep? : :procedure) (s : stream-type))
  (stream-unfold stream-car (lambda (s) (and (stream-pair? s) (keep? (stream-car s)))) stream-cdr
                 s))

(def (stream-drop-while (drop? : :procedure) (s : stream-type))
  (stream-let next ((s s))
    (if (and (stream-pair? s) (drop? (stream-car s))) (next (stream-cdr s)) s)))

(def (stream-filter (keep? : :procedure) (s : stream-type))
  (stream-let next ((s s))
    (cond ((stream-null? s) s)
          ((keep? (stream-car s)) (stream-cons (stream-car s) (next (stream-cdr s))))
          (else (next (stream-cdr s))))))

(def (stream-map (f : :procedure) (s : stream-type) . more)
  (stream-unfold (lambda (streams) (apply f (map stream-car streams)))
                 (lambda (streams) (not (ormap stream-null? streams)))
                 (cut map stream-cdr <>)
                 (cons s more)))

(def (stream-zip s . more) (apply stream-map list s more))

(def (stream-for-each (visit : :procedure) s . more)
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
