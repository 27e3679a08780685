;;; Each parser gets good input with a few random changes. It gives a value or an error of its own,
;;; and never one that shows a slip inside it, such as an index out of range.
(import :std/test :std/pregexp :std/markup/xml :std/misc/decimal :std/misc/uuid
        (group-in :std/text json csv base64 base58 hex utf16 utf32 zlib)
        :std/net/uri :std/net/address/parser :std/net/request/url :std/net/http/reading
        :std/io/buffers/input (only-in :std/srfi/19 string->date))
(export mutated-input-test)

(def rounds (string->number (getenv "JIRD_MUTATIONS" "400")))
(def random-below (random-source-make-integers (make-random-source)))
(def (pick items) (list-ref items (random-below (length items))))

(def splinters
  (map string->utf8 ["" "0" "-1" "99999999999999999999" "1e999" "\\" "\"" "%" "#" "(" ")" "[" "]"
                     "{" "}" "<" "&" ";" ":" "," "=" "." "\r" "\n" " " "\x0;" "λ" "😀"]))

(def (mutate bytes)
  (let* ((size (u8vector-length bytes))
         (start (random-below (+ size 1)))
         (end (min size (+ start (random-below 4))))
         (changed (u8vector-append
                   (subu8vector bytes 0 start)
                   (case (random-below 4)
                     ((0) (u8vector (random-below 256)))
                     ((1) (subu8vector bytes (random-below (+ start 1)) end))
                     (else (pick splinters)))
                   (subu8vector bytes (if (= (random-below 12) 0) size end) size))))
    (if (= (random-below 2) 0) (mutate changed) changed)))

(def (is-slip? e)
  (or (not (exception? e)) (type-exception? e) (range-exception? e) (divide-by-zero-exception? e)
      (wrong-number-of-arguments-exception? e) (wrong-number-of-values-exception? e)
      (heap-overflow-exception? e)))

;; The first input that makes `parse` slip, with the message, or #f.
(def (find-slip parse good)
  (let (bytes (if (string? good) (string->utf8 good) good))
    (parse bytes)
    (let next ((left rounds))
      (and (> left 0)
           (let (input (mutate bytes))
             (or (try (parse input) #f
                      (catch (e)
                        (and (is-slip? e) [(text-of input) (error-message e) (error-irritants e)])))
                 (next (- left 1))))))))

(def (text-of bytes)
  (list->string (read-all (open-input-u8vector [init: bytes char-encoding: 'UTF-8]) read-char)))
(def (of-text parse) (lambda (bytes) (parse (text-of bytes))))
(def (of-port parse) (of-text (cut call-with-input-string <> parse)))

;; What was read is written so that it reads the same again.
(def (round-trip read write)
  (lambda (text)
    (let (written (write (read text)))
      (unless (equal? written (write (read written))) (raise 'it-reads-back-differently)))))

(def (read-message read-first-line)
  (lambda (bytes)
    (let ((in (open-memory-input bytes)) (bounds (make-limits 100 10 1000)))
      (read-first-line in bounds)
      (read-body in (or (body-framing "HTTP/1.1" (read-headers in bounds)) 0) bounds))))

(defrule (survives name parse good ...)
  (test-case name (check (find-slip parse good) => #f) ...))

(def mutated-input-test
  (test-suite "mutated input"
    (survives "read" (of-text (round-trip (cut call-with-input-string <> read) object->string))
      "(a |b c| \"d\\x41;\\n\" #\\λ #\\x20 #0=(1 . #0#) #u8(1 2) #f32(1.5) #&1)"
      "('[x] k: #!void #;0 #|c|#)"
      "#(#e1.5e3 #x-ff 1/2 +inf.0 1@2 -1+2i #i1/3 #b101 {a} `(,b ,@c) #<<E\nx\nE\n)")
    (survives "numbers" (of-text string->number) "#e#x1F/3" "-12.5e-3+1/2i")
    (survives "serialized objects" u8vector->object
      (object->u8vector [1 "aλ" 'b 1.5 (expt 3 50) 1/2 (vector #\c (u8vector 1) k:) (box 2)]))
    (survives "JSON" (of-text (round-trip string->json-object json-object->string))
      "[1, -2.5e3, \"a\\u00e9\\ud83d\\ude00\\n\", {\"k\": [true, false, null]}, {}]")
    (survives "CSV" (of-port read-csv-lines) "a,\"b \"\"c\"\"\",\r\n1,\"2\n3\",4\n")
    (survives "XML" (of-port read-xml)
      "<?xml version='1.0'?><!DOCTYPE a><a><!--c--><![CDATA[e]]></a>"
      "<a xmlns:n='u' n:b=\"&#x41;&lt;\"><n:d/>e&amp;</a>")
    (survives "URIs" (of-text uri-decode) "a%20b%CE%BB+c")
    (survives "forms" (of-text form-url-decode) "a=1&b%20=%CE%BB+c&d")
    (survives "URLs"
      (of-text (lambda (text) (url->string (resolve-url (parse-url "http://a.test/b/c") text))))
      "https://user:word@[::1]:8080/a/../b?c=d#e" "../x/./y?z")
    (survives "addresses" (of-text string->address) "inet4:192.0.2.1:80"
      "inet6:[2001:db8::192.0.2.1]:443")
    (survives "HTTP requests" (read-message read-request-line)
      "POST /a HTTP/1.1\r\nHost: b\r\nContent-Length: 3\r\n\r\nabc")
    (survives "HTTP responses" (read-message read-status-line)
      "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2;x=y\r\nab\r\n0\r\nA: b\r\n\r\n")
    (survives "base64" (of-text base64-string->u8vector) "YWJj+/9kZQ==")
    (survives "base58" (of-text base58-decode) "112NEpo7TZRRrLZSi2U")
    (survives "hex" (of-text hex-decode) "00ff7Aa0")
    (survives "UTF-16" utf16->string (string->utf16 "aλ😀b"))
    (survives "UTF-32" utf32->string (string->utf32 "aλ😀b"))
    (survives "zlib" uncompress (compress (string->utf8 "abcabcabcabc")))
    (survives "regular expressions"
      (of-text (lambda (pattern) (pregexp-replace* pattern "ab12 λ-cd ab" "<\\0>")))
      "^(a|b+?){1,3}(?i:[^c-f[:digit:]\\]]*)\\1\\b$" "(?<=a)(?!c)\\d*(?>\\s|\\W).{2}")
    (survives "decimals" (of-text string->decimal) "-123.450")
    (survives "UUIDs" (of-text string->uuid) "123e4567-e89b-12d3-a456-426614174000")
    (survives "dates" (of-text (cut string->date <> "~Y-~m-~d ~H:~M:~S~z ~b"))
      "2024-02-29 23:59:60+0130 Feb")))
