;; Runs the compiler as a child, and reads what it prints. The test runner names it in JIRD_TESTED.
(import :std/source)
(export #t)

(def (fixture name) (path-expand name (path-directory (this-source-file))))

(def (output-of program . arguments)
  (let* ((child (open-process [path: program arguments: arguments stderr-redirection: #t]))
         (text (list->string (read-all child read-char)))
         (status (process-status child)))
    (close-port child)
    (unless (zero? status) (error "the command failed" program arguments text))
    text))

(def (jird . arguments) (apply output-of (getenv "JIRD_TESTED") arguments))

(def (lines-of text) (string-split text #\newline))
(def (has? text part) (and (string-contains text part) #t))

(defstruct Check (procedure kind kept? entry? reason))

;; `jird explain --json` prints one object a line, and its reason last.
(def (read-check line)
  (let* ((end (string-contains line "\"reason\""))
         (blank (lambda (char) (if (memv char '(#\{ #\: #\,)) #\space char)))
         (fields (call-with-input-string (string-map blank (substring line 0 end)) read-all))
         (field (lambda (name) (cadr (member name fields)))))
    (Check (string->symbol (field "procedure")) (string->symbol (field "kind"))
           (eq? (field "kept") 'true) (eq? (field "entry") 'true)
           (substring line end (string-length line)))))

(def (explain name)
  (map read-check
       (filter (cut has? <> "\"reason\"") (lines-of (jird "explain" "--json" (fixture name))))))

(def (checks-in checks procedure)
  (filter (lambda (one) (eq? (Check-procedure one) procedure)) checks))

;; The kinds of the tests, checks and casts that are left in a procedure's body.
(def (kept-in checks procedure)
  (map Check-kind
       (filter (lambda (one)
                 (and (Check-kept? one) (not (Check-entry? one))
                      (memq (Check-kind one) '(test type cast))))
               (checks-in checks procedure))))

(def (kept-at-entry checks procedure)
  (map Check-kind
       (filter (lambda (one) (and (Check-kept? one) (Check-entry? one)))
               (checks-in checks procedure))))

;; Whether a reason in the procedure has these words.
(def (says? checks procedure words)
  (and (find (lambda (one) (has? (Check-reason one) words)) (checks-in checks procedure)) #t))
