(import :std/format :std/test :std/test/diagnostics)
(export format-test)

;; Once with the string parsed by the compiler, and once at run time.
(defrule (formats (text argument ...) expected)
  (begin (check (format text argument ...) => expected)
         (check (apply format text [argument ...]) => expected)))

(def format-test
  (test-suite "format"
    (test-case "data"
      (formats ("") "")
      (formats ("~a and ~S~%" "é" "λ") "é and \"λ\"\n")
      (formats ("~a ~s" '(1 "x" #\y k:) '(1 "x" #\y k:)) "(1 x y k) (1 \"x\" #\\y k:)")
      (formats ("~c~u ~u~~~t~_~n" #\λ #\λ #\U0001F600) "λ03bb 0001f600~\t \n")
      (formats ("~r ~a" ['a (vector 1)] 2) "['a (vector 1)] 2")
      (formats ("<~?> ~a" "~a-~r" [1 'b] 3) "<1-'b> 3")
      (formats ("~y" '(a b)) "(a b)\n"))
    (test-case "numbers"
      (formats ("~d ~b ~o ~x ~x" -12 5 8 (expt 2 64) #u8(1 255))
               "-12 101 10 10000000000000000 01ff")
      (formats ("~f ~f ~f ~f ~f" .5 -2. 3 1/4 1e21) "0.5 -2.0 3.0 0.25 1000000000000000000000.0")
      (formats ("~6,2f|~,1f|~0,0f|~1,2f" 3.14159 -.04 2.6 7) "  3.14|-0.0|3.|7.00")
      (formats ("~7,2f ~f" +inf.0 1e-7) " +inf.0 0.0000001"))
    (test-case "a width pads on the left, in characters"
      (formats ("~4a|~2a|~3d|~4f|~5r" "éλ" "long" 7 "s" 'a) "  éλ|long|  7|   s|   'a")
      (check (string-length (format "~1000a" 1)) => 1000))
    (test-case "ports"
      (check-output (printf "~a~!~a" 1 2) "12")
      (check-output (for-each printf ["~a" "~s"] ["a" "b"]) "a\"b\"")
      (check (call-with-output-string (lambda (port) (fprintf port "~a." 1))) => "1.")
      (check (call-with-output-string
               (lambda (port) (parameterize ((current-error-port port)) (eprintf "~s" "e"))))
             => "\"e\""))
    (test-case "each result is new"
      (def (greeting) (format "hi"))
      (string-set! (greeting) 0 #\x)
      (check (greeting) => "hi"))
    (test-case "mistakes raise"
      (for-each (lambda (call) (check-exception (apply format call) error?))
                '(("~a") ("" 1) ("~") ("~q" 1) ("~2,1a" 1) ("~99999999999a" 1) ("~d" x) ("~c" 1)
                  ("~f" x) ("~?" 1 2) (5))))
    (test-case "the compiler finds those in a literal string"
      (check (diagnostics-of (def (f) (format "~a ~a" 1))) => '(format-argument-count))
      (check (diagnostics-of (def (f) (printf "~z"))) => '(malformed-format))
      (check (diagnostics-of (def (f p) (fprintf p "~?~!" "" []))) => '()))))
