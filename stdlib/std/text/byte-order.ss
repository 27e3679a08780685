;; What UTF-16 and UTF-32 share. `big` and `little` are the prelude's names for one's two orders.
;; For the library's own use.
(import :std/error)
(export encode-ordered decode-ordered)

(def (encoding-for order big little)
  (case order
    ((big) big)
    ((little) little)
    (else (raise-bad-argument encoding-for "the endianness big or little" order))))

(def (encode-ordered text order marked? big little)
  (string->bytes (if marked? (string-append "\uFEFF" text) text) (encoding-for order big little)))

;; Unless the order is mandatory, a byte order mark overrides it, and is dropped.
(def (decode-ordered bytes order mandatory? big little)
  (def (starts-with-mark? encoding)
    (let (mark (string->bytes "\uFEFF" encoding))
      (equal? mark (subu8vector bytes 0 (min (u8vector-length mark) (u8vector-length bytes))))))
  (let (marked (and (not mandatory?) (find starts-with-mark? [big little])))
    (if marked
      (string-copy (bytes->string bytes marked) 1)
      (bytes->string bytes (encoding-for order big little)))))
