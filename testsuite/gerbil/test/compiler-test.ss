;; Takes fixtures through the optimized pipeline, looks at what comes out, and runs it.
(import :std/test ./compiler-fixtures/tools)
(export compiler-test)

(def (read-text text) (call-with-input-string text read-all))

(def (functions-named name ir)
  (let (start (string-contains ir (string-append "fn $" name)))
    (if start
        (let* ((rest (substring ir start (string-length ir)))
               (end (string-contains rest "\nend")))
          (cons (substring rest 0 end)
                (functions-named name (substring rest end (string-length rest)))))
        [])))

(def (with-scratch-file use)
  (let (stem (car (lines-of (output-of "mktemp"))))
    (unwind-protect (use stem)
      (for-each delete-file
                (filter file-exists? (map (cut string-append stem <>) '("" ".c" ".ir")))))))

(def compiler-test
  (test-suite "the optimizing compiler"
    (def seating (explain "seating.ss"))
    (def (kept procedure) (kept-in seating procedure))

    (test-case "a typed definition has a checked entry and an unchecked body"
      (with-scratch-file
       (lambda (stem)
         (jird "build" "-S" "-o" stem (fixture "booking.ss"))
         (let (ir (read-file-string (string-append stem ".ir")))
           (check (has? ir "x must be #f or of type Seat") => #t)
           (check (has? ir "%cast") => #f))
         (check (has? (read-file-string (string-append stem ".c")) "JIRD_TYPE_OF") => #t)))
      (let* ((ir (jird "ir" "--after=entries" (fixture "booking.ss")))
             (parts (functions-named "class-and" ir)))
        (check (map (cut has? <> "%violation") parts) => '(#t #f))
        (check (map (cut has? <> "%record-ref") parts) => '(#f #t)))
      (check (map (cut kept-at-entry seating <>) '(class-and view-and)) => '((type) (cast))))

    (test-case "the checks that are left for a class"
      (check (map kept '(class-truth class-and class-known)) => '(() () ()))
      (check (map kept '(class-guard class-test)) => '((test) (test)))
      (check (map kept '(class-assertion class-read next-row)) => '((type) (type) (type))))

    (test-case "the checks that are left for an interface"
      (check (map kept '(view-truth view-and view-known)) => '(() () ()))
      (check (map kept '(view-guard view-test)) => '((test) (test)))
      (check (map kept '(view-assertion view-call view-of-raw)) => '((cast) (cast) (cast))))

    (test-case "signatures cross modules exactly"
      (let* ((declared (read-text (jird "ir" "--interface" (fixture "seating.ss"))))
             (type-of (lambda (name)
                        (caddr (find (lambda (form) (eq? (cadr form) name)) declared)))))
        (check (type-of 'seating#find-seat)
               => '(@lambda 1 #f signature: (return: (nullable seating#Seat::t)
                                             arguments: (list::t)
                                             unchecked: seating#__find-seat)))
        (check (cadr (memq arguments: (last (type-of 'seating#class-read))))
               => '((nullable seating#Seat::t)))))

    (test-case "a caller in another module skips what it proves"
      (let (booking (explain "booking.ss"))
        (check (kept-in booking 'proved-call) => '())
        (check (kept-in booking 'unproved-call) => '(type))
        (check (says? booking 'guarded-result "it may be #f") => #f)
        (check (says? booking 'unguarded-result "it may be #f") => #t)))

    (test-case "the compiled fixtures run, on false and wrong values too"
      (check (with-scratch-file
              (lambda (executable)
                (jird "build" "-o" executable (fixture "booking.ss"))
                (read-text (output-of executable))))
             => '(((object #f violation) (7 #f violation) (object #f violation) (#t #f violation)
                   (object violation violation) (7 raises violation) (object violation violation))
                  ((object #f cast-error) (7 #f cast-error) (object #f cast-error)
                   (#t #f cast-error) (object cast-error cast-error) (7 cast-error cast-error)
                   (object cast-error cast-error))
                  ((7 9 #f) (7 9 violation) (8 raises violation))
                  ((7 #f violation) (7 raises violation) (object #f cast-error)))))))
