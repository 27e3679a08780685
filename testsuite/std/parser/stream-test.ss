(import :std/parser/base :std/parser/stream :std/test)
(export stream-test)

(def (place-of stream)
  (with ((location _ line column _ offset) (char-stream-loc stream)) [line column offset]))

(def stream-test
  (test-suite "parser/stream"
    (test-case "places, forward and back"
      (def s (make-char-stream (open-input-string "a\nb")))
      (check [(char-stream-getc s) (char-stream-getc s) (place-of s)] => [#\a #\newline [1 0 2]])
      (char-stream-ungetc s #\newline)
      (check [(char-stream-peek s) (place-of s)] => [#\newline [0 1 1]])
      (check (list-tabulate 3 (lambda (_) (char-stream-peek s))) => (make-list 3 #\newline))
      (char-stream-close s))))
