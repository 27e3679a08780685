;; A server that counts the words of each line that it is sent, and answers in JSON. Three clients
;; ask at once, each on a thread of its own.
(import :std/io :std/pregexp :std/sort :std/text/json)
(export main)

(def (count-words text)
  (let (counts (make-hash-table))
    (for-each (lambda (word) (hash-update! counts word 1+ 0))
              (pregexp-split "[^a-z]+" (string-downcase text)))
    (hash-remove! counts "")
    counts))

(def (receive-line (socket : StreamSocket))
  (BufferedReader-read-line (open-buffered-reader (socket.reader))))

(def (send-line (socket : StreamSocket) text)
  (Writer-write (socket.writer) (string->utf8 (string-append text "\n"))))

(def (answer (socket : StreamSocket))
  (send-line socket (json-object->string (count-words (receive-line socket))))
  (socket.close))

(def (serve (listener : ServerSocket))
  (spawn answer (listener.accept))
  (serve listener))

(def (ask address text)
  (using (socket (tcp-connect address) : StreamSocket)
    (send-line socket text)
    (begin0 (string->json-object (receive-line socket))
      (socket.close))))

(def (commonest counts)
  (car (sort (hash->list counts) (lambda (a b) (> (cdr a) (cdr b))))))

(def (main)
  (using (listener (tcp-listen "127.0.0.1:0") : ServerSocket)
    (spawn serve listener)
    (for-each (lambda (client)
                (with ([word . count] (commonest (thread-join! client)))
                  (displayln word " " count)))
              (map (cut spawn ask (listener.address) <>)
                   '("The cat and the hat" "One fish, two fish, red fish" "Go, dog. Go!")))))
