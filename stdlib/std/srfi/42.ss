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

;; Runs the command for each binding of the qualifiers.
(defrule (do-ec qualifier ... command) (run #f (qualifier ...) command))

;; Folds `(combine item result)` over the items.
(defrule (fold-ec seed qualifier ... item combine)
  (let (result seed)
    (do-ec qualifier ... (set! result (combine item result)))
    result))

;; As `fold-ec`, from what `start` makes of the first item. With none, it gives the default.
(defrule (fold3-ec default qualifier ... item start combine)
  (let ((result #f) (any? #f))
    (do-ec qualifier ... (let (value item)
                           (set! result (if any? (combine value result) (start value)))
                           (set! any? #t)))
    (if any? result default)))

;; (list-ec qualifier ... item)
;; The list of the item for each binding of the qualifiers. The other `-ec` forms collect likewise.
(defrule (list-ec form ...) (reverse (fold-ec '() form ... cons)))

;; (append-ec qualifier ... list)
;; Appends the lists.
(defrule (append-ec form ...) (concatenate (list-ec form ...)))

;; (string-ec qualifier ... char)
;; The string of the characters.
(defrule (string-ec form ...) (list->string (list-ec form ...)))

;; (string-append-ec qualifier ... string)
;; Appends the strings.
(defrule (string-append-ec form ...) (string-concatenate (list-ec form ...)))

;; (vector-ec qualifier ... item)
;; The vector of the items.
(defrule (vector-ec form ...) (list->vector (list-ec form ...)))

;; (sum-ec qualifier ... number)
;; The sum of the numbers.
(defrule (sum-ec form ...) (fold-ec 0 form ... +))

;; (product-ec qualifier ... number)
;; The product of the numbers.
(defrule (product-ec form ...) (fold-ec 1 form ... *))

;; (min-ec qualifier ... number)
;; The least of the numbers.
(defrule (min-ec form ...) (fold3-ec (error "min-ec has no values") form ... min min))

;; (max-ec qualifier ... number)
;; The greatest of the numbers.
(defrule (max-ec form ...) (fold3-ec (error "max-ec has no values") form ... max max))

;; The last item, or else the default.
(defrule (last-ec default form ...) (fold-ec default form ... (lambda (new old) new)))

;; (vector-of-length-ec size qualifier ... item)
;; As `vector-ec`, with just so many items.
(defrule (vector-of-length-ec size form ...)
  (let ((wanted size) (items (vector-ec form ...)))
    (unless (= (vector-length items) wanted) (error "the number of values is not" wanted))
    items))

;; The first item, or else the default.
(defrule (first-ec default qualifier ... item)
  (let ((result default) (found? #f))
    (run found? (qualifier ...) (begin (set! result item) (set! found? #t)))
    result))

;; Whether the test holds for any binding of the qualifiers.
(defrule (any?-ec qualifier ... test) (first-ec #f qualifier ... (if test) #t))

;; Whether the test holds for every binding of the qualifiers.
(defrule (every?-ec qualifier ... test) (first-ec #t qualifier ... (not test) #f))
