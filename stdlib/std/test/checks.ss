;;; The kinds of check. Each takes the check as it was written, its place, and its expression as a
;;; thunk. One that fails raises a `!check-fail`, which ends its case.
;; For the library's own use.
(import ./suites)
(export check-values check-relation check-property check-printing check-raising)

(def (fail! check place . details)
  (raise (make-!check-fail check place details)))

(def (written . items)
  (string-join (map object->string items) " "))

(def (expectation wanted) (if wanted "expected: " "expected anything but: "))

;; A failed check inside the expression passes through as it is.
(def (evaluate check place thunk)
  (note-check! place)
  (try (thunk)
       (catch (!check-fail? inner) (raise inner))
       (catch (raised) (fail! check place (string-append "raised: " (describe raised))))))

(def (check-values check place thunk expected-thunk wanted)
  (let* ((expected (call-with-values expected-thunk list))
         (actual (evaluate check place (lambda () (call-with-values thunk list)))))
    (unless (eq? (equal? actual expected) wanted)
      (fail! check place
             (string-append "got: " (apply written actual))
             (string-append (expectation wanted) (apply written expected))))))

(def (check-relation check place thunk expected same? wanted)
  (let (actual (evaluate check place thunk))
    (unless (eq? (not (same? actual expected)) (not wanted))
      (fail! check place
             (string-append "got: " (written actual))
             (string-append (expectation wanted) (written expected))))))

(def (check-property check place thunk test)
  (let (actual (evaluate check place thunk))
    (unless (test actual)
      (fail! check place (string-append "got: " (written actual))))))

(def (check-printing check place thunk text)
  (def (printed)
    (call-with-output-string
     (lambda (port) (parameterize ((current-output-port port)) (thunk)))))
  (check-relation check place printed text equal? #t))

(def (check-raising check place thunk test)
  (note-check! place)
  (let (complaint
        (try (string-append "raised nothing, and gave: " (call-with-values thunk written))
             (catch (raised)
               (and (not (test raised))
                    (string-append "raised something else: " (describe raised))))))
    (when complaint (fail! check place complaint))))
