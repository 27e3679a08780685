;; Picks apart the lines of a server's log with regular expressions.
(import :std/format :std/pregexp)
(export main)

(def request (pregexp "^(\\d+\\.\\d+\\.\\d+\\.\\d+) - (\\w+) \"(GET|POST) ([^ \"]+)\" (\\d{3})"))

(def (log-line n)
  (format "10.~a.~a.7 - user~a \"~a /shop/item/~a?ref=~x\" ~a from dev~a@example.org"
          (modulo n 256) (modulo (* n 13) 256) (modulo n 97) (if (= (modulo n 3) 0) "POST" "GET")
          (* n 7) n (if (= (modulo n 11) 0) 404 200) (modulo n 50)))

(def (score line)
  (with ([_ address user _ path status] (pregexp-match request line))
    (+ (string-length address) (string-length user) (string->number status)
       (length (pregexp-split "[/?=]" path))
       (string-length (pregexp-replace* "\\d+" path "<\\&>"))
       (string-length (cadr (pregexp-match "([a-z0-9]+)@[a-z]+\\.(?:com|org)" line)))
       (if (pregexp-match-positions "error|timeout|\" 404" line) 1 0))))

(def (main . _)
  (do ((n 0 (+ n 1)) (sum 0 (+ sum (score (log-line n)))))
      ((= n 100000) (displayln sum))))
