(import :std/test :std/misc/list-builder)
(export list-builder-test)

(def list-builder-test
  (test-suite "building lists"
    (test-case "keeps the order"
      (check (with-list-builder (put!) (put! 1) (def two 2) (put! two)) => '(1 2))
      (check (with-list-builder (put!) 'nothing) => '())
      (check (call-with-list-builder (lambda (put! peek) (put! 'a) (put! (length (peek)))))
             => '(a 1)))))
