;;; Each parser gets good input with a few random changes. It gives a value or an error of its own,
;;; and never one that shows a slip inside it, such as an index out of range.
(import :std/test :std/cli/getopt :std/crypto :std/format :std/io :std/markup/xml :std/pregexp
        :std/parser/ll1 :std/tools/sources (only-in :std/tools/command Refusal?)
        (group-in :std/misc bytes decimal path template uuid)
        (group-in :std/text json csv base64 base58 hex utf16 utf32 zlib)
        (group-in :std/net address json-rpc uri request/url http/reading websocket)
        (only-in :std/net/httpd/request connection read-request http-request-body)
        (only-in :std/net/websocket/socket make-websocket)
        :std/io/buffers/input :std/io/buffers/output (only-in :std/srfi/19 string->date)
        (prefix-in (only-in :std/text/utf8 utf8->string) lenient-)
        (prefix-in (only-in :scheme/read read) r7rs-))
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

;; The messages below come from memory, and this socket carries none of them.
(def (with-socket use)
  (using (listener (tcp-listen "127.0.0.1:0") : ServerSocket)
    (let (socket (tcp-connect (listener.address)))
      (unwind-protect (use socket) (Socket-close socket) (listener.close)))))

(def (collector) (open-output-buffer #u8() #f 256))

(def ((read-served socket) bytes)
  (http-request-body (read-request (connection socket (open-memory-input bytes) (collector) #f))))

(def ((read-frames socket server?) bytes)
  (let (ws (make-websocket socket (open-buffered-reader bytes) (BufferedWriter (collector)) server?
                           #f 1000))
    (WebSocket-recv-all ws 1000)
    (WebSocket-recv ws)))

;; Through a buffer so small that every item is split somewhere.
(def (read-items bytes)
  (using (in (open-buffered-reader (open-input-u8vector bytes) 16) : BufferedReader)
    [(in.read-varint) (in.read-delimited-string) (in.read-digits) (in.read-char) (in.read-f32)
     (in.read-line '(#\return #\newline) #f 30) (in.read-string (make-string 9))]))

(def command-line-parser
  (getopt (flag 'all "-a") (command 'add (option 'name "-n" "--name") (argument 'file))))

(def pairs-parser
  (ll1-separated (ll1-list ll1-sint (ll1-char #\:) (ll1-n-digits 2 16)) (ll1-string ", ") ll1-eolf))

(def secret (make-u8vector 16 1))
(def signer (keygen/ed25519))

(defrule (survives name parse good ...)
  (test-case name (check (find-slip parse good) => #f) ...))

(def mutated-input-test
  (test-suite "mutated input"
    (survives "read" (of-text (round-trip (cut call-with-input-string <> read) object->string))
      "(a |b c| \"d\\x41;\\n\" #\\λ #\\x20 #0=(1 . #0#) #u8(1 2) #f32(1.5) #&1)"
      "('[x] k: #!void #;0 #|c|#)"
      "#(#e1.5e3 #x-ff 1/2 +inf.0 1@2 -1+2i #i1/3 #b101 {a} `(,b ,@c) #<<E\nx\nE\n)")
    (survives "the `read` of R7RS" (of-port r7rs-read)
      "(a |b\\x41;| \"c\\ \n d\" #\\λ #0=(1 . #0#) #u8(1 2) #!fold-case #;0 #|c|# `(,b) #true)")
    (survives "numbers" (of-text string->number) "#e#x1F/3" "-12.5e-3+1/2i")
    (survives "serialized objects" u8vector->object
      (object->u8vector [1 "aλ" 'b 1.5 (expt 3 50) 1/2 (vector #\c (u8vector 1) k:) (box 2)]))
    (survives "JSON" (of-text (round-trip string->json-object json-object->string))
      "[1, -2.5e3, \"a\\u00e9\\ud83d\\ude00\\n\", {\"k\": [true, false, null]}, {}]")
    (survives "JSON from a port" (of-port read-json) " {\"a\\\"\": [1e2, \"]\", null]} 2")
    (survives "JSON from a reader" (lambda (bytes) (read-json (open-buffered-reader bytes)))
      " {\"a\\\"\": [1e2, \"λ]\", null]} 2")
    (survives "JSON-RPC requests"
      (of-text (lambda (text) (serve-json-rpc list (string->json-object text))))
      "[{\"jsonrpc\":\"2.0\",\"method\":\"a\",\"params\":[1],\"id\":1}]")
    (survives "JSON-RPC responses"
      (of-text (lambda (text)
                 (try (decode-json-rpc-response values 1 (string->json-object text))
                      (catch (json-rpc-error? _) #f))))
      "{\"id\":1,\"result\":[2]}" "{\"id\":1,\"error\":{\"code\":2,\"message\":\"a\"}}")
    (survives "CSV" (of-port read-csv-lines) "a,\"b \"\"c\"\"\",\r\n1,\"2\n3\",4\n")
    (survives "strict CSV"
      (of-port (lambda (port) (with-strict-rfc4180-csv-syntax () (read-csv-lines port))))
      "a,\"b \"\"c\"\"\",\r\n1, 2\r\n")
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
    (survives "hosts and ports" (of-text inet-address) "[2001:db8::1]:443" "a-b.test:80")
    (survives "HTTP requests" (read-message read-request-line)
      "POST /a HTTP/1.1\r\nHost: b\r\nContent-Length: 3\r\n\r\nabc")
    (survives "HTTP responses" (read-message read-status-line)
      "HTTP/1.1 200 OK\r\nTransfer-Encoding: chunked\r\n\r\n2;x=y\r\nab\r\n0\r\nA: b\r\n\r\n")
    (with-socket
     (lambda (socket)
       (survives "what a server reads" (read-served socket)
         "POST http://a/b%2e/c?d HTTP/1.1\r\nExpect: 100-continue\r\nContent-Length: 1\r\n\r\ne")))
    (with-socket
     (lambda (socket)
       (survives "a server's WebSocket frames" (read-frames socket #f)
         #u8(1 2 97 206 137 1 7 128 126 0 1 187 136 3 3 232 98))
       (survives "a client's WebSocket frames" (read-frames socket #t)
         #u8(130 130 1 2 3 4 5 6 138 128 1 2 3 4))))
    (survives "buffered items" read-items
      (u8vector-append #u8(129 1 2 97 98) (string->utf8 "-12λabcda line of λ😀s\r\nand the rest")))
    (survives "base64" (of-text base64-string->u8vector) "YWJj+/9kZQ==")
    (survives "base58" (of-text base58-decode) "112NEpo7TZRRrLZSi2U")
    (survives "hex" (of-text hex-decode) "00ff7Aa0")
    (survives "bytestrings" (of-text bytestring->u8vector) "00 FF 7a")
    (survives "UTF-8" utf8->string "aλ€😀b")
    (survives "lenient UTF-8" lenient-utf8->string "aλ€😀b")
    (survives "UTF-16" utf16->string (string->utf16 "aλ😀b"))
    (survives "UTF-32" utf32->string (string->utf32 "aλ😀b"))
    (survives "zlib" uncompress (compress "abcabcabcabc") (compress-gz "abcabcabcabc"))
    (survives "encrypted messages" (cut decrypt (make-aes-128-cbc-cipher) secret secret <>)
      (encrypt (make-aes-128-cbc-cipher) secret secret "more than sixteen bytes"))
    (survives "keys" (cut bytes->public-key EVP_PKEY_ED25519 <>) (public-key->bytes signer))
    (survives "signatures" (cut digest-verify signer <> secret) (digest-sign signer secret))
    (survives "regular expressions"
      (of-text (lambda (pattern) (pregexp-replace* pattern "ab12 λ-cd ab" "<\\0>")))
      "^(a|b+?){1,3}(?i:[^c-f[:digit:]\\]]*)\\1\\b$" "(?<=a)(?!c)\\d*(?>\\s|\\W).{2}")
    (survives "replacements" (of-text (cut pregexp-replace* "(a)|(b)" "abc" <>)) "\\1\\2\\&\\$\\\\")
    (survives "format strings" (of-text (cut format <> 1 "a" 1.5 "~a" [2])) "~8a ~s~% ~6,2f ~?~~")
    (survives "templates" (of-text (cut apply-template <> a: 1)) "x${a} \\$ $y")
    (survives "command lines"
      (of-text (lambda (text) (getopt-parse command-line-parser (string-split text #\space))))
      "-a add -n b --name=c -- d")
    (survives "LL(1) grammars" (of-text (cut ll1/string pairs-parser <>)) "-12:fF, +3:00\r\n")
    (survives "paths" (of-text path-simplify) "/a/./b/../../../c//")
    (survives "names of packages"
      (of-text (lambda (text) (try (parse-source text #f) (catch (Refusal? _) #f))))
      "a.test/b/c@v1.2" "ssh://git@a.test:22/b/c.git@main" "git@a.test:b/c")
    (survives "decimals" (of-text string->decimal) "-123.450")
    (survives "decimals with options"
      (of-text (cut string->decimal <> group-separator: #t exponent-allowed: #t
                    allow-leading-whitespace?: #t))
      " +1,234.5e-6")
    (survives "UUIDs" (of-text string->uuid) "123e4567-e89b-12d3-a456-426614174000")
    (survives "dates" (of-text (cut string->date <> "~Y-~m-~d ~H:~M:~S~z ~b"))
      "2024-02-29 23:59:60+0130 Feb")))
