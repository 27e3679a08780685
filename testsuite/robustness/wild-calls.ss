;;; Calls procedures with wrong and extreme arguments. Each call is printed before it is made.
;;;
;;; A search first looks for arguments that a procedure accepts, by replacing the one that its error
;;; blames. From then on it changes one or two of those, so that calls get past the first check.
(import ./samples)
(export call-wildly)

(def most-arguments 6)
;; After this many calls that were slow or ran out of memory, a procedure gets only small arguments.
(def most-costly-calls 2)

(def report (current-output-port))
(def source (make-random-source))
(def random-below (random-source-make-integers source))
(def (pick items) (vector-ref items (random-below (vector-length items))))
(def (one-in? n) (= (random-below n) 0))

(def (sized . sizes) (list->vector (filter (lambda (s) (memq (sample-size s) sizes)) all-samples)))
(def ordinary (sized 'ordinary))
(def any-sample (list->vector all-samples))
(def families (make-hash-table-eq))
(for-each (lambda (s)
            (hash-update! families (sample-family s) (cut vector-append <> (vector s)) #()))
          all-samples)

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

(def (wild-sample old is-frugal)
  (let (new (pick (if (one-in? 3) any-sample (hash-ref families (sample-family old) any-sample))))
    (if (and is-frugal (memq (sample-size new) '(huge endless))) (wild-sample old #t) new)))

(def (replace items position change)
  (let (copy (list-copy items))
    (list-set! copy position (change (list-ref items position)))
    copy))

;; Gives (value . x), (raised . x), `waits`, or `runs` if it outlasts `turns` time slices.
(def (outcome-of procedure arguments turns)
  (def outcome #f)
  (def (call)
    (parameterize ((current-input-port (open-input-string "a 1\n"))
                   (current-output-port (open-output-string))
                   (current-error-port (open-output-string)))
      (set! outcome (try (cons 'value (apply procedure arguments)) (catch (e) (cons 'raised e))))))
  (refuel!)
  (let (thread (make-thread call))
    ;; Memory runs out in whichever thread is running.
    (try (thread-start! thread)
         (let again ((turns turns))
           (thread-yield!)
           (cond (outcome)
                 ((not (thread-state-running? (thread-state thread))) 'waits)
                 ((> turns 0) (again (- turns 1)))
                 (else 'runs)))
         (catch (heap-overflow-exception? e) (cons 'raised e))
         (finally (thread-terminate! thread)))))

(def (raised-by outcome) (and (pair? outcome) (eq? (car outcome) 'raised) (cdr outcome)))

(def (blamed-position raised arguments)
  (let* ((irritants (and (error-object? raised) (error-object-irritants raised)))
         (position (and (list? irritants) (list-index* (cut memq <> irritants) arguments))))
    (if (and position (not (one-in? 8))) position (random-below (length arguments)))))

(def (list-index* test items)
  (let next ((items items) (position 0))
    (cond ((null? items) #f)
          ((test (car items)) position)
          (else (next (cdr items) (+ position 1))))))

;; `may-run-on` says that the time which the procedure takes grows with a number that it is given.
(def (try-procedure name procedure may-run-on calls patience)
  (def costly-calls 0)
  (def (call samples arguments)
    (let (is-excused (or may-run-on (any (lambda (s) (eq? (sample-size s) 'endless)) samples)))
      (write-string (string-join (cons name (map sample-label samples)) " ") report)
      (newline report)
      (force-output report)
      (let (outcome (outcome-of procedure arguments (if is-excused 1 patience)))
        (when (and (eq? outcome 'runs) (not is-excused)) (write-string "DOES NOT RETURN\n" report))
        (when (or (eq? outcome 'runs) (heap-overflow-exception? (raised-by outcome)))
          (set! costly-calls (+ costly-calls 1)))
        (when (and (pair? outcome) (eq? (car outcome) 'value)) (keep-result! (cdr outcome) name))
        outcome)))
  (def (change samples)
    (let (changed (replace samples (random-below (length samples))
                           (cut wild-sample <> (>= costly-calls most-costly-calls))))
      (if (one-in? 3) (change changed) changed)))
  (def (search samples accepted left)
    (let* ((arguments (map (lambda (s) ((sample-make s))) samples))
           (outcome (call samples arguments))
           (raised (raised-by outcome))
           (is-accepted (and (pair? outcome) (not raised)))
           (accepted (if (and is-accepted (or (not accepted) (one-in? 6))) samples accepted)))
      (cond ((or (= left 0) (null? samples) (> costly-calls (* 3 most-costly-calls))))
            ((and (not accepted) (wrong-number-of-arguments-exception? raised) (one-in? 2)))
            ((and accepted (one-in? 40)) (search (plausible (length samples)) #f (- left 1)))
            (accepted (search (change accepted) accepted (- left 1)))
            (else (search (replace samples (blamed-position raised arguments)
                                   (lambda (_) (plausible-sample)))
                          #f (- left 1))))))
  (for-each (lambda (count) (search (plausible count) #f (quotient (* calls (min count 3)) 2)))
            (iota (+ most-arguments 1))))

(def (plausible count) (map (lambda (_) (plausible-sample)) (iota count)))

;; Without arguments, prints the names of the procedures among `exports`. Otherwise those are a
;; seed, a number of calls, a number of time slices, and the names to call. One that may run on has
;; a + in front, and any other a -.
(def (call-wildly exports words)
  (match words
    ([] (for-each (lambda (entry) (when (procedure? (cdr entry)) (displayln (car entry)))) exports))
    ([seed calls patience . names]
     (for-each (lambda (word)
                 (let (name (substring word 1 (string-length word)))
                   (random-source-pseudo-randomize! source (string->number seed) (string-hash name))
                   (try-procedure name (cdr (assq (string->symbol name) exports))
                                  (string-prefix? "+" word)
                                  (string->number calls) (string->number patience))))
               names)
     (write-string "DONE\n" report))))
