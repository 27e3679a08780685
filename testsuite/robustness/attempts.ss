;;; What the searched and the guarded calls share. Each call is printed before it is made.
(import ./samples)
(export random-below pick one-in? replace wild-sample is-endless? attempt value-of raised-by obey)

(def report (current-output-port))
(def source (make-random-source))
(def random-below (random-source-make-integers source))
(def (pick items) (vector-ref items (random-below (vector-length items))))
(def (one-in? n) (= (random-below n) 0))

(def (replace items position change)
  (let (copy (list-copy items))
    (list-set! copy position (change (list-ref items position)))
    copy))

(def any-sample (list->vector all-samples))
(def families (make-hash-table-eq))
(for-each (lambda (s)
            (hash-update! families (sample-family s) (cut vector-append <> (vector s)) #()))
          all-samples)

;; Any sample, but most often one of the family.
(def (wild-sample family is-frugal)
  (let (new (pick (if (one-in? 3) any-sample (hash-ref families family any-sample))))
    (if (and is-frugal (memq (sample-size new) '(huge endless))) (wild-sample family #t) new)))

(def (is-endless? s) (eq? (sample-size s) 'endless))

(def (outcome-of procedure arguments group turns waits)
  (def outcome #f)
  (def (call)
    (parameterize ((current-input-port (open-input-string "a 1\n"))
                   (current-output-port (open-output-string))
                   (current-error-port (open-output-string)))
      (set! outcome (try (cons 'value (apply procedure arguments)) (catch (e) (cons 'raised e))))))
  (refuel!)
  (let (thread (make-thread call 'call group))
    ;; Memory runs out in whichever thread is running.
    (try (thread-start! thread)
         (let again ((turns turns) (waits waits))
           (thread-yield!)
           (cond (outcome)
                 ((thread-state-running? (thread-state thread))
                  (if (> turns 0) (again (- turns 1) waits) 'runs))
                 ((> waits 0) (thread-join! thread .01 #f) (again turns (- waits 1)))
                 (else 'waits)))
         (catch (heap-overflow-exception? e) (cons 'raised e))
         (finally (thread-terminate! thread)))))

;; Gives (value . x), (raised . x), `waits` if it outlasts `waits` pauses of 10 ms, or `runs` if it
;; outlasts `turns` time slices. With #f for those, it may rightly run on. No group leads from that
;; of the call to the main thread.
(def (attempt name samples procedure arguments turns
              waits: (waits 0) group: (group (make-thread-group 'call #f)))
  (write-string (string-join (cons name (map sample-label samples)) " ") report)
  (newline report)
  (force-output report)
  (let (outcome (outcome-of procedure arguments group (or turns 1) waits))
    (when (and turns (eq? outcome 'runs)) (write-string "DOES NOT RETURN\n" report))
    outcome))

;; A list of the value, or #f.
(def (value-of outcome) (and (pair? outcome) (eq? (car outcome) 'value) [(cdr outcome)]))
(def (raised-by outcome) (and (pair? outcome) (eq? (car outcome) 'raised) (cdr outcome)))

;; `entries` pairs names with values. Without words, it prints the name and the serial number of
;; each procedure. Otherwise those are a seed, a number of calls, a number of time slices, and the
;; names to call. One that may run on has a + in front, and any other a -.
(def (obey entries words try-named)
  (match words
    ([] (for-each (match <>
                    ([name :: (? procedure? f)] (displayln name " " (object->serial-number f)))
                    (else (void)))
                  entries))
    ([seed calls turns . names]
     (for-each (lambda (word)
                 (let (name (substring word 1 (string-length word)))
                   (random-source-pseudo-randomize! source (string->number seed) (string-hash name))
                   (try-named name (string->number calls)
                              (and (string-prefix? "-" word) (string->number turns)))))
               names)
     (write-string "DONE\n" report))))
