;; SRFI 42: eager comprehensions.
(import ./42/generators)
(export do-ec list-ec append-ec string-ec string-append-ec vector-ec vector-of-length-ec sum-ec
        product-ec min-ec max-ec any?-ec every?-ec first-ec last-ec fold-ec fold3-ec
        (rename: over-any :) (rename: over-lists :list) (rename: over-strings :string)
        (rename: over-vectors :vector) (rename: over-port :port)
        :integers :range :real-range :char-range :dispatched :do :let :parallel :while :until
        :generator-proc)

;; Runs the command under the qualifiers, until `stop?` holds.
(defrules run (nested if not and or begin)
  ((_ stop? () command) (begin command #!void))
  ((again stop? ((nested qualifier ...) . more) command)
   (again stop? (qualifier ... . more) command))
  ((again stop? ((if test) . more) command) (when test (again stop? more command)))
  ((again stop? ((not test) . more) command) (unless test (again stop? more command)))
  ((again stop? ((and test ...) . more) command) (when (and test ...) (again stop? more command)))
  ((again stop? ((or test ...) . more) command) (when (or test ...) (again stop? more command)))
  ((again stop? ((begin form ...) . more) command) (begin form ... (again stop? more command)))
  ((again stop? (generator . more) command)
   (open-generator (run-loop stop? (again stop? more command)) generator)))

(defrule (run-loop stop? body (outer setup ...) variables more? (inner prepare ...) guard go-on?
                   (step ...))
  (let outer
    setup ...
    (let loop variables
      (when more?
        (let inner
          prepare ...
          (when guard
            body
            (when (and go-on? (not stop?)) (loop step ...))))))))

(defrule (do-ec qualifier ... command) (run #f (qualifier ...) command))

(defrule (fold-ec seed qualifier ... item combine)
  (let (result seed)
    (do-ec qualifier ... (set! result (combine item result)))
    result))

(defrule (fold3-ec default qualifier ... item start combine)
  (let ((result #f) (any? #f))
    (do-ec qualifier ... (let (value item)
                           (set! result (if any? (combine value result) (start value)))
                           (set! any? #t)))
    (if any? result default)))

(defrule (list-ec form ...) (reverse (fold-ec '() form ... cons)))
(defrule (append-ec form ...) (concatenate (list-ec form ...)))
(defrule (string-ec form ...) (list->string (list-ec form ...)))
(defrule (string-append-ec form ...) (string-concatenate (list-ec form ...)))
(defrule (vector-ec form ...) (list->vector (list-ec form ...)))
(defrule (sum-ec form ...) (fold-ec 0 form ... +))
(defrule (product-ec form ...) (fold-ec 1 form ... *))
(defrule (min-ec form ...) (fold3-ec (error "min-ec has no values") form ... min min))
(defrule (max-ec form ...) (fold3-ec (error "max-ec has no values") form ... max max))
(defrule (last-ec default form ...) (fold-ec default form ... (lambda (new old) new)))

(defrule (vector-of-length-ec size form ...)
  (let ((wanted size) (items (vector-ec form ...)))
    (unless (= (vector-length items) wanted) (error "the number of values is not" wanted))
    items))

(defrule (first-ec default qualifier ... item)
  (let ((result default) (found? #f))
    (run found? (qualifier ...) (begin (set! result item) (set! found? #t)))
    result))

(defrule (any?-ec qualifier ... test) (first-ec #f qualifier ... (if test) #t))
(defrule (every?-ec qualifier ... test) (first-ec #t qualifier ... (not test) #f))
