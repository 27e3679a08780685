;; Every loop is a fold over cursors. A cursor is a loop variable with a macro that steps it, so
;; counting and walking a built-in sequence need no iterator.
;; For the library's own use.
(import ./iterators ./protocol)
(export for for* for/collect for/fold)

;; A loop's variables have the type `?` in signed code. These bindings are never used: their names
;; tell middle/typing/loops.cpp what an item comes from.
(defrule (item-of source item) (let (%loop-source source) item))
(defrule (number-from start step end item)
  (let ((%loop-start start) (%loop-step step) (%loop-end end)) item))

;; A stepper binds the next item and state around `more`, or else evaluates `done`.
(defrule (step-range start end step state item more done)
  (if (if (< step 0) (> state end) (< state end))
    (let ((item (number-from start step end state)) (state (+ state step))) more)
    done))

(defrule (step-forever start step state item more done)
  (let ((item (number-from start step #f state)) (state (+ state step))) more))

(defrule (step-list items state item more done)
  (if (pair? state) (let ((item (item-of items (car state))) (state (cdr state))) more) done))

(defrule (step-entries entries state item more done)
  (step-list entries state entry (let (item (values (car entry) (cdr entry))) more) done))

(defrule (step-index sequence size ref state item more done)
  (if (fx< state (size sequence))
    (let ((item (ref sequence state)) (state (fx+ state 1))) more)
    done))

(defrule (step-count count start step state item more done)
  (if (fx< state count)
    (let ((item (number-from start step #f (+ start (* state step)))) (state (fx+ state 1))) more)
    done))

;; The state is the rest of a list, or an index below `size`, or unused if there is an iterator.
;; Where the optimizer knows the type of the object, only the branches for that are left. Each
;; access has a test of its own, or a source of two possible types would earn a warning.
(defrule (step-any object size it state item more done)
  (let (pulled (and it (iter-next! it)))
    (if (or (pair? state) (if size (fx< state size) (and it (not (eq? pulled iter-end)))))
      (let ((item (item-of object
                           (cond ((pair? state) (car state))
                                 ((vector? object) (vector-ref object state))
                                 ((string? object) (string-ref object state))
                                 ((bytevector? object) (bytevector-u8-ref object state))
                                 (else pulled))))
            (state (cond ((pair? state) (cdr state)) (size (fx+ state 1)) (else state))))
        more)
      done)))

(defrule (open-indexed source Type size ref (next ...))
  (using (sequence source : Type) (next ... 0 (step-index sequence size ref) #!void)))

;; Evaluates a source, and passes on its first state, its stepper and what to do at the end.
(defrules open-cursor (in-range in-naturals in-iota in-list in-vector in-string in-u8vector
                       in-hash in-hash-keys in-hash-values)
  ((open (in-range end) next) (open (in-range 0 end 1) next))
  ((open (in-range from to) next)
   (let* ((start from) (end to)) (open (in-range start end (if (> start end) -1 1)) next)))
  ((_ (in-range from to by) (next ...))
   (let* ((start from) (end to) (step by)) (next ... start (step-range start end step) #!void)))
  ((open (in-naturals) next) (open (in-naturals 0 1) next))
  ((open (in-naturals from) next) (open (in-naturals from 1) next))
  ((_ (in-naturals from by) (next ...))
   (let* ((start from) (step by)) (next ... start (step-forever start step) #!void)))
  ((open (in-iota count) next) (open (in-iota count 0 1) next))
  ((open (in-iota count from) next) (open (in-iota count from 1) next))
  ((_ (in-iota times from by) (next ...))
   (let* ((count times) (start from) (step by)) (next ... 0 (step-count count start step) #!void)))
  ((_ (in-list source) (next ...))
   (let (items source) (next ... (list-start items) (step-list items) #!void)))
  ((_ (in-vector source) next) (open-indexed source :vector vector-length vector-ref next))
  ((_ (in-string source) next) (open-indexed source :string string-length string-ref next))
  ((_ (in-u8vector source) next)
   (open-indexed source :u8vector bytevector-length bytevector-u8-ref next))
  ((open (in-hash-keys table) next) (open (in-list (hash-keys table)) next))
  ((open (in-hash-values table) next) (open (in-list (hash-values table)) next))
  ((_ (in-hash table) (next ...))
   (let (entries (hash->list table)) (next ... entries (step-entries entries) #!void)))
  ((_ source (next ...))
   (let* ((object source)
          (size (cond ((vector? object) (vector-length object))
                      ((string? object) (string-length object))
                      (else (and (bytevector? object) (bytevector-length object)))))
          (it (if (or size (pair? object) (null? object)) #f (iter object))))
     (next ... (if size 0 object) (step-any object size it) (when it (iter-fini! it))))))

(defrules step-cursors ()
  ((_ () more done) more)
  ((step ((state item (stepper ...) #t) . rest) more done)
   (stepper ... state item (step rest more done) done))
  ((step ((state item (stepper ...) wanted?) . rest) more done)
   (let skip ((state state))
     (stepper ... state item (if wanted? (step rest more done) (skip state)) done))))

(defrule (add-cursor (cursor ...) rest accumulator body (pattern item wanted?) first stepper close)
  (fold-cursors (cursor ... (state first item stepper wanted? pattern close))
                rest accumulator body))

;; Turns each binding into a cursor, and then loops.
(defrules fold-cursors (when unless)
  ((_ ((state first item stepper wanted? pattern close) ...) () (result initial) body)
   (let (finish (lambda (last) close ... last))
     (let loop ((state first) ... (result initial))
       (step-cursors ((state item stepper wanted?) ...)
                     (loop state ... (with ((pattern item) ...) body))
                     (finish result)))))
  ((fold cursors (when test) (result initial) body)
   (fold cursors () (result initial) (if test body result)))
  ((fold cursors (unless test) accumulator body) (fold cursors (when (not test)) accumulator body))
  ((_ cursors ((pattern source) . rest) accumulator body)
   (open-cursor source (add-cursor cursors rest accumulator body (pattern item #t))))
  ((_ cursors ((pattern source when test) . rest) accumulator body)
   (open-cursor source (add-cursor cursors rest accumulator body
                                   (pattern item (with ((pattern item)) test)))))
  ((fold cursors ((pattern source unless test) . rest) accumulator body)
   (fold cursors ((pattern source when (not test)) . rest) accumulator body))
  ((_ cursors (other . rest) accumulator body)
   (syntax-error "expected a binding (pattern source [when test]), but got" other)))

;; (for/fold (name initial) ((pattern source) ... [when test]) body ...)
;; As `for`, where the value of the body is the next value of the name. Gives the last.
(defrules for/fold ()
  ((fold accumulator (pattern source) body ...)
   (match-pattern? #'pattern)
   (fold accumulator ((pattern source)) body ...))
  ((fold accumulator (pattern source word test) body ...)
   (and (match-pattern? #'pattern) (identifier? #'word))
   (fold accumulator ((pattern source word test)) body ...))
  ((_ (result initial) (binding ...) body ...)
   (identifier? #'result)
   (fold-cursors () (binding ...) (result initial) (let () body ...))))

;; (for ((pattern source) ... [when test]) body ...)
;; (for (pattern source) body ...)
;; Runs the body for the elements of the sources, side by side, until one ends.
(defrule (for bindings body ...)
  (for/fold (nothing #!void) bindings body ... #!void))

;; (for/collect ((pattern source) ... [when test]) body ...)
;; As `for`, and gives the list of the values of the body.
(defrule (for/collect bindings body ...)
  (let (%loop-collection #f)
    (reverse (for/fold (items '()) bindings (cons (let (%loop-collected #f) body ...) items)))))

;; (for* ((pattern source) [when test] ...) body ...)
;; As `for`, with each loop inside the one before.
(defrules for* (when unless)
  ((_ () body ...) (let () body ...))
  ((nest (binding when test . rest) body ...) (for (binding when test) (nest rest body ...)))
  ((nest (binding unless test . rest) body ...) (for (binding unless test) (nest rest body ...)))
  ((nest (binding . rest) body ...) (for (binding) (nest rest body ...))))
