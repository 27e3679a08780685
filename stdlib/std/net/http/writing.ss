;; Writes the parts of an HTTP/1 message to a buffer. Headers have been through `checked-headers`.
;; For the library's own use.
(import (only-in :jird/gerbil %utf8-encode! %utf8-size) :std/error :std/io/buffers/output)
(export put-text! put-line! put-header! put-headers! put-chunk! put-last-chunk! put-body! body-size
        flush! framing-headers)

;; Only the library knows how it sends a body, so it drops the user's headers of these names.
(def framing-headers '("Content-Length" "Transfer-Encoding"))

(def (put-text! (out : byte-output) (text : :string))
  (let (size (string-length text))
    (if (fx< (fx+ out.position (fx* 4 size)) out.limit)
      (set! out.position (%utf8-encode! text 0 size out.items out.position))
      (put-body! out (string->utf8 text)))))

(def (end-line! out)
  (put-byte! out 13)
  (put-byte! out 10))

(def (put-line! out text)
  (put-text! out text)
  (end-line! out))

(def (put-header! out name value)
  (put-text! out name)
  (put-byte! out (char->integer #\:))
  (put-byte! out (char->integer #\space))
  (put-line! out value))

;; With the empty line that ends them.
(def (put-headers! out headers)
  (for-each (lambda (header) (put-header! out (car header) (cdr header))) headers)
  (end-line! out))

(def (body-size body) => :fixnum
  (cond ((string? body) (%utf8-size body 0 (string-length body)))
        ((u8vector? body) (u8vector-length body))
        ((not body) 0)
        (else (raise-bad-argument body "a string, a u8vector or #f" body))))

(def (put-body! out body)
  (cond ((string? body) (put-text! out body))
        (body (put-items! out body 0 (u8vector-length body)))))

;; An empty chunk would end the body, so it is not sent.
(def (put-chunk! out data)
  (let (size (body-size data))
    (when (fx> size 0)
      (put-line! out (number->string size 16))
      (put-body! out data)
      (end-line! out))))

(def (put-last-chunk! out) (put-text! out "0\r\n\r\n"))

(def (flush! (out : byte-output)) {flush out})
