;; Raising, catching and showing exceptions.
(import :std/test (prefix-in (only-in :scheme/base guard error raise) r7rs-))
(export exception-test)

(defclass (Refusal Error) (code))
(defclass (Polite Exception) (message))
(defmethod {display-exception Polite} (lambda (self port) (display "sorry" port)))

(def (opaque value) (vector-ref (vector value) 0))
(defrule (caught expression) (with-catch identity (lambda () expression)))
(def (traced value) (call-with-output-string (cut display-exception value <>)))
(def (shown value) (parameterize ((dump-stack-trace? #f)) (traced value)))
(def (refuse n) (error "no" n))
(def (relay n) (list (refuse n)))
(def (keyed a (b 1) c: (c 2)) a)
(def (optional a (b 1)) a)

(def exception-test
  (test-suite "exceptions"
    (test-case "error"
      (def e (caught (error "no such part" 'wheel 4)))
      (check [(Error? e) (error? e) (exception? e) (error-object? e)] => [#t #t #t #t])
      (check [(error-message e) (error-irritants e) (error-trace e)] => ["no such part" '(wheel 4) #f])
      (check (error-object-message (caught (error 'part))) => "part"))
    (test-case "raise is continuable, and error is not"
      (check (with-exception-handler 1+ (lambda () (* 2 (raise 20)))) => 42)
      (check (noncontinuable-exception? (caught (with-exception-handler void (cut error "x")))) => #t)
      (check (noncontinuable-exception? (caught (with-exception-handler void (cut car (opaque 1)))))
             => #t))
    (test-case "anything can be raised"
      (check (caught (raise 'plain)) => 'plain)
      (check [(exception? 'plain) (error-message 'plain) (error-irritants 'plain)] => [#f #f #f]))
    (test-case "the failure of a primitive"
      (def e (caught (car (opaque 1))))
      (check [(RuntimeException? e) (Exception? e) (exception? e) (error? e)] => [#t #t #t #f])
      (check (error-irritants e) => [1])
      (check (eq? (caught (raise e)) e) => #t))
    (test-case "kinds of failure"
      (check-exception (+ (opaque 'a) 1) type-exception?)
      (check-exception (vector-ref (vector) (opaque 0)) range-exception?)
      (check-exception (/ 1 (opaque 0)) divide-by-zero-exception?)
      (check-exception ((opaque car)) wrong-number-of-arguments-exception?)
      (check-exception (hash-ref (make-hash-table) 1) unbound-key-error?)
      (check-exception (open-input-file "/no/such/file") no-such-file-or-directory-exception?)
      (check (map type-exception? [(caught (error "x")) 'a]) => [#f #f]))
    (test-case "error classes"
      (def e (caught (raise (Refusal "no" code: 7 where: 'desk))))
      (check [(Refusal-code e) (error-trace e) (error-irritants e)] => [7 'desk []])
      (check (error-message (Polite message: "please")) => "please")
      (check-exception (Refusal "no" colour: 1) error?))
    (test-case "R7RS and Gerbil catch each other's errors"
      (check (Error-irritants (caught (r7rs-error "old" 1))) => [1])
      (check (r7rs-guard (e ((error-object? e) (error-object-message e))) (error "new")) => "new")
      (check (r7rs-guard (e (#t [(exception? e) (error? e)])) (car (opaque 1))) => [#t #f])
      (check (file-error? (caught (open-input-file "/no/such/file"))) => #t))
    (test-case "display-exception"
      (check (shown (Refusal "no" where: 'desk irritants: [1 "a"]))
             => "*** ERROR IN desk [Refusal]: no\n--- irritants: 1 \"a\" \n")
      (check (and (string-contains (shown (caught (error "x"))) "exception-test.ss:") #t) => #t)
      (check (shown (caught (/ 1 (opaque 0)))) => "/: division by zero: 1 0\n")
      (check (shown (Polite)) => "sorry")
      (check (shown "text") => "This object was raised: \"text\"\n"))
    (test-case "a type error is shown as in Gambit"
      (defrule (shows expression line ...)
        (check (string-split (shown (caught expression)) #\newline) => [line ...]))
      (def word (opaque (string->symbol "w")))
      (def one (opaque (string->number "1")))
      (shows (car one) "(Argument 1) PAIR expected" "(car 1)")
      (shows (+ word 1) "(Argument 1) NUMBER expected" "(+ 'w ...)")
      (shows (* 2 (vector-ref (vector 1 "x") one)) "(Argument 2) NUMBER expected" "(* ... \"x\")")
      (shows (+ one 2 (if (eqv? one 1) word 0) 4) "(Argument 3) NUMBER expected" "(+ ... 'w ...)")
      (shows (< one 2 word) "(Argument 3) REAL expected" "(< ... 'w)")
      (shows (modulo 7 (/ one 2)) "(Argument 2) INTEGER expected" "(modulo ... 1/2)")
      (shows (apply + [1 word]) "NUMBER expected" "(+ ... 'w ...)")
      (shows (map car [one]) "(Argument 1) PAIR expected" "(car 1)")
      (shows (first one) "(Argument 1) PAIR expected" "(first 1)")
      (shows (- word) "(Argument 1) NUMBER expected" "(- 'w)")
      (shows (vector->list one) "(Argument 1) VECTOR expected" "(vector->list 1)")
      (shows (cadr (opaque (iota one))) "PAIR expected" "(cadr ... '() ...)")
      (check (error-message (caught (car one))) => "car: expected a pair, but got")
      (check (os-exception? (caught (car one))) => #f))
    (test-case "an error keeps the calls of its first raise"
      (def e (caught (relay 1)))
      (def calls (call-with-output-string
                  (cut display-continuation-backtrace (StackTrace-continuation e) <>)))
      (check (string-prefix? "[0] refuse " calls) => #t)
      (check (string-contains calls "\n[1] relay ") ? fixnum?)
      (check (traced (caught (raise e)))
             => (string-append (shown e) "--- continuation backtrace:\n" calls)))
    (test-case "procedures have names"
      (check (map ##procedure-name [relay keyed optional map (cut relay <>)])
             => '(relay keyed optional map #f)))
    (test-case "with-exception-stack-trace"
      (def port (open-output-string))
      (check (caught (with-exception-stack-trace (cut raise 'up) port)) => 'up)
      (check (string-prefix? "This object was raised: up\n--- continuation" (get-output-string port))
             => #t))))
