;;; Calls procedures with wrong and extreme arguments in every position.
;;;
;;; A search first looks for arguments that a procedure accepts, by replacing the one that its error
;;; blames. From then on it changes one or two of those, so that calls get past the first check.
(import (only-in :std/srfi/1 list-index) ./attempts ./samples)
(export call-wildly qualified)

(def most-arguments 6)
;; After this many calls that were slow or ran out of memory, a procedure gets only small arguments.
(def most-costly-calls 2)

(def ordinary (list->vector (filter (lambda (s) (eq? (sample-size s) 'ordinary)) all-samples)))

;; The latest result of each class is an argument too. No text is, so none can become a path.
(def results (make-hash-table-eq))
(def result-samples #())
(def (keep-result! value name)
  (when (and (object? value) (not (class-type? value)) (not (exception? value)))
    (let (class (object-type value))
      (unless (hash-key? results class)
        (let (sample (make-sample 'result 'odd "" (lambda () (hash-ref results class))))
          (set! (sample-label sample) (string-append "<like the result of " name ">"))
          (set! result-samples (vector-append result-samples (vector sample)))))
      (hash-put! results class value))))

(def (plausible-sample)
  (pick (if (and (> (vector-length result-samples) 0) (one-in? 3)) result-samples ordinary)))

(def (plausible count) (map (lambda (_) (plausible-sample)) (iota count)))

(def (blamed-position raised arguments)
  (let* ((irritants (and (error-object? raised) (error-object-irritants raised)))
         (position (and (list? irritants) (list-index (cut memq <> irritants) arguments))))
    (if (and position (not (one-in? 8))) position (random-below (length arguments)))))

(def (try-procedure name procedure calls turns)
  (def costly-calls 0)
  (def (call samples arguments)
    (let (outcome (attempt name samples procedure arguments
                           (and (not (any is-endless? samples)) turns)))
      (when (or (eq? outcome 'runs) (heap-overflow-exception? (raised-by outcome)))
        (set! costly-calls (+ costly-calls 1)))
      (alet (value (value-of outcome)) (keep-result! (car value) name))
      outcome))
  (def (change samples)
    (let (changed (replace samples (random-below (length samples))
                           (lambda (old)
                             (wild-sample (sample-family old)
                                          (>= costly-calls most-costly-calls)))))
      (if (one-in? 3) (change changed) changed)))
  (def (search samples accepted left)
    (let* ((arguments (map (lambda (s) ((sample-make s))) samples))
           (outcome (call samples arguments))
           (raised (raised-by outcome))
           (is-kept (and (value-of outcome) (or (not accepted) (one-in? 6))))
           (accepted (if is-kept samples accepted)))
      (cond ((or (= left 0) (null? samples) (> costly-calls (* 3 most-costly-calls))))
            ((and (not accepted) (wrong-number-of-arguments-exception? raised) (one-in? 2)))
            ((and accepted (one-in? 40)) (search (plausible (length samples)) #f (- left 1)))
            (accepted (search (change accepted) accepted (- left 1)))
            (else (search (replace samples (blamed-position raised arguments)
                                   (lambda (_) (plausible-sample)))
                          #f (- left 1))))))
  (for-each (lambda (count) (search (plausible count) #f (quotient (* calls (min count 3)) 2)))
            (iota (+ most-arguments 1))))

;; The exports, with the name of their module and a bar before each name.
(def (qualified module exports)
  (map (lambda (entry) (cons (make-symbol module "|" (car entry)) (cdr entry))) exports))

;; `exports` pairs names with values, and the words are those of `obey`.
(def (call-wildly exports words)
  (obey exports words
        (lambda (name calls turns)
          (try-procedure name (cdr (assq (string->symbol name) exports)) calls turns))))
