;; Cleanup, `try`, escapes and parameters.
(import :std/test)
(export control-test)

;; The notes that the body makes, followed by its value.
(defrule (trace note body ...)
  (let* ((notes [])
         (note (lambda (item) (set! notes [item . notes]) item))
         (value (let () body ...)))
    (reverse [value . notes])))

(def control-test
  (test-suite "control"
    (test-case "unwind-protect! cleans up after a return"
      (check (trace note (unwind-protect! (note 'work) (note 'a) (note 'b))) => '(work a b work))
      (check (values->list (with-unwind-protect! (cut values 'x 'y) void)) => '(x y)))

    (test-case "unwind-protect! cleans up once, before the handler"
      (check (trace note
               (with-exception-handler (lambda (e) (note e) 10)
                 (lambda () (unwind-protect! (+ (raise 'first) (raise 'second)) (note 'clean)))))
             => '(clean first second 20))
      (check (trace note
               (try (unwind-protect! (vector-ref (vector) 0) (note 'clean))
                    (catch (exception? e) 'caught)))
             => '(clean caught)))

    (test-case "unwind-protect! ignores an escape"
      (check (trace note (let/cc leave (unwind-protect! (leave 'left) (note 'clean)))) => '(left)))

    (test-case "a raise in the cleanup takes over"
      (check (try (unwind-protect! (raise 'old) (raise 'new)) (catch (e) e)) => 'new)
      (check (try (unwind-protect (raise 'old) (raise 'new)) (catch (e) e)) => 'new))

    (test-case "unwind-protect cleans up however it is left"
      (check (trace note (unwind-protect 'done (note 'clean))) => '(clean done))
      (check (trace note (let/cc leave (unwind-protect (leave 'left) (note 'clean))))
             => '(clean left))
      (check (trace note (with-catch note (lambda () (unwind-protect (raise 'up) (note 'clean)))))
             => '(clean up up)))

    (test-case "a protected body cannot be entered again"
      (def again #f)
      (def cleanups 0)
      (check (try (try (let/cc k (set! again k)) (finally (set! cleanups (+ cleanups 1))))
                  (again #f)
                  (catch (error? e) 'refused))
             => 'refused)
      (check cleanups => 1))

    (test-case "the first catch that accepts runs"
      (def (classify value)
        (try (raise value)
             (catch (symbol? e) ['symbol e])
             (catch ((and number? (not zero?)) e) (def twice (* e 2)) twice)
             (catch (and string? string->number) => -)
             (catch _ 'other)))
      (check (map classify '(a 4 0 "3" "x")) => '((symbol a) 8 other -3 other)))

    (test-case "what no catch accepts goes on, through finally"
      (check (trace note
               (try (try (raise 1) (catch (string? e) 'inner) (finally (note 'clean)))
                    (catch (e) ['outer e])))
             => '(clean (outer 1))))

    (test-case "catch runs before finally, outside the body's dynamic extent"
      (def place (make-parameter 'outside))
      (check (trace note
               (try (parameterize ((place 'inside)) (error "stop"))
                    (catch (e) (note (place)) (error-message e))
                    (finally (note 'clean))))
             => '(outside clean "stop")))

    (test-case "try without a raise"
      (check (try (def x 1) (+ x 1)) => 2)
      (check (values->list (try (values 1 2) (catch _ #f) (finally #f))) => '(1 2))
      (check (let nest ((n 20000)) (if (zero? n) 0 (+ 1 (try (nest (- n 1)) (catch _ 0)))))
             => 20000))

    (test-case "ignore-errors"
      (check [(ignore-errors 1 2) (ignore-errors (raise 'x) 2)] => '(2 #f)))

    (test-case "escapes"
      (check (let/esc found (for-each (lambda (n) (when (even? n) (found n))) '(1 4 6)) #f) => 4)
      (check (trace note
               (let (k (let/cc here here))
                 (if (procedure? k) (k (note 'again)) 'done)))
             => '(again done)))

    (test-case "parameterize binds in order, and a binding can be set"
      (def a (make-parameter 1))
      (def b (make-parameter 2 (cut * <> 10)))
      (check (parameterize ((a 5) (b (a))) [(a) (b)]) => '(5 50))
      (check (parameterize ((a 5)) (a 6) (a)) => 6)
      (check (parameterize () [(a) (b)]) => '(1 20)))))
