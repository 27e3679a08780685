;; Ports in memory, parameters, and continuations as objects.
(import :std/test)
(export ports-test)

(def (pieces text . options)
  (call-with-input-string text (cut read-all <> (lambda (port) (apply read-line port options)))))

(def ports-test
  (test-suite "ports and the dynamic environment"
    (test-case "string ports"
      (check (with-output-to-string (cut display 1)) => "1")
      (check (with-output-to-string "a" (cut display 1)) => "a1")
      (check (call-with-output-string [] (cut write "a" <>)) => "\"a\"")
      (check (call-with-output-string [init: "a"] (cut write-substring "xyz" 1 2 <>)) => "ay")
      (check (with-input-from-string "a: [b]" read-all) => '(a: [b]))
      (check-exception (open-input-string 'no) true)
      (check-exception (open-output-string [colour: 'red]) true))

    (test-case "get-output-string empties its port"
      (let (port (open-output-string))
        (display "a\nbλ" port)
        (check (get-output-string port) => "a\nbλ")
        (display "c" port)
        (check (list (output-port-line port) (output-port-column port)) => '(2 4))
        (check (get-output-string port) => "c")))

    (test-case "ports of bytes carry text too"
      (check (with-output-to-u8vector (lambda () (write-u8 1) (display "λ") (write-char #\a)))
             => #u8(1 206 187 97))
      (let (port (open-input-u8vector #u8(1 206 187 97 10 255)))
        (check (list (read-u8 port) (read-char port) (read-line port) (read-u8 port))
               => '(1 #\λ "a" 255))
        (check (list (binary-port? port) (textual-port? port)) => '(#t #t)))
      (check-exception (read-u8 (open-input-string "a")) true))

    (test-case "read-line takes a separator and a limit"
      (check (pieces "a\r\n\nb") => '("a\r" "" "b"))
      (check (pieces "aλbλ" #\λ) => '("a" "b"))
      (check (pieces "a,b" #\, #t) => '("a," "b"))
      (check (pieces "a\nb" #f) => '("a\nb"))
      (check (pieces "abc,d," #\, #t 2) => '("ab" "c," "d,")))

    (test-case "bulk transfers count what they move"
      (let ((bytes (make-bytevector 4 0)) (port (open-input-u8vector #u8(1 2 3))))
        (check (read-subu8vector bytes 1 3 port) => 2)
        (check (list (read-u8vector bytes port 3) (read-u8vector bytes port)) => '(1 0))
        (check bytes => #u8(0 1 2 3))
        (check (call-with-output-u8vector (cut write-subu8vector bytes 1 3 <>)) => #u8(1 2)))
      (let ((s (make-string 4 #\-)) (port (open-input-string "a\nλ")))
        (check (read-substring s 1 4 port 1) => 3)
        (check (list s (input-port-line port) (input-port-column port)) => '("-a\nλ" 2 2))
        (check-exception (read-substring s 0 5 port) true)))

    (test-case "a parameter can be set, within its binding"
      (let (p (make-parameter 1 -))
        (p 2)
        (check (parameterize ((p 3)) (let (before (p)) (p 4) (list before (p)))) => '(-3 -4))
        (check (p) => -2)
        (check (call-with-parameters p p 5 p 6) => -6))
      (let (port (open-output-string))
        (with-output-to-string (lambda () (current-output-port port) (display "here")))
        (check (get-output-string port) => "here"))
      (check-exception (current-output-port 'no) true))

    (test-case "continuations as objects"
      (check (+ 1 (continuation-capture (lambda (k) (* 10 (continuation-return k 2))))) => 3)
      (check (continuation? (continuation-capture values)) => #t)
      (let (p (make-parameter 'outer))
        (check (continuation-capture
                (lambda (k) (parameterize ((p 'inner)) (continuation-graft k p))))
               => 'outer)))

    (test-case "a backtrace folds a recursion"
      (def (descend n)
        (if (= n 0)
            (continuation-capture list)
            (append (descend (- n 1)) '())))
      (let (lines (pieces (call-with-output-string
                           (cut display-continuation-backtrace (car (descend 100)) <>))))
        (check (string-prefix? "[0] descend" (first lines)) => #t)
        (check (string-contains (first lines) "ports-test.ss:") ? fixnum?)
        (check (second lines) => "... that call, 99 more times")))))
