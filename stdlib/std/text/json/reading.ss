;; Reads JSON. Text that holds no value gives the end-of-file object.
;; For the library's own use.
(import (only-in :jird/gerbil %parse-json %take-json %json-step %fill-port)
        :std/error :std/io/interface :std/misc/walist :std/parser/base ./options)
(export read-json string->json-object bytes->json-object port->json-object)

(deferror-class (JSONError ParseError IOError) ())

(def (reject problem) (raise (JSONError (string-append "invalid JSON: " problem))))

;; The sum of the options is that of their `JsonOption`s.
(def (parse source size)
  (when (> size (read-json-max-size)) (reject "the text is longer than read-json-max-size"))
  (let (result (%parse-json source (+ (if (read-json-key-as-symbol?) 1 0)
                                      (if (read-json-array-as-vector?) 2 0))))
    (cond ((symbol? result) (reject (symbol->string result)))
          ((read-json-object-as-walist?)
           (with-walists result (if (read-json-key-as-symbol?) make-walistq make-walist)))
          (else result))))

;; A table keeps the order of its keys.
(def (with-walists value wrap)
  (let convert ((value value))
    (cond ((pair? value) (map convert value))
          ((vector? value) (vector-map convert value))
          ((hash-table? value)
           (wrap (hash-map (lambda (key value) (cons key (convert value))) value)))
          (else value))))

;; The value that the text holds. Nothing may follow it.
(def (string->json-object (text : :string)) (parse text (string-length text)))

;; The value that the UTF-8 holds. Nothing may follow it.
(def (bytes->json-object (bytes : :u8vector)) (parse bytes (u8vector-length bytes)))

;; The value that the port holds. Nothing may follow it.
(def (port->json-object (port : :port))
  (begin0 (read-json port)
    (unless (eof-object? (read-json port)) (reject "expected nothing after the value"))))

(def (take-from-port port)
  (let next ((progress 0))
    (let (result (%take-json port progress (read-json-max-size)))
      (cond ((fixnum? result) (%fill-port port) (next result))
            (else result)))))

;; `peek` gives the code of the next character or byte, or #f, and `copy` moves that to a port.
(def (take-from-reader peek copy)
  (def limit (read-json-max-size))
  (call-with-output-u8vector
   (lambda (port)
     (let next ((state 0) (size 0))
       (let* ((code (and (<= size limit) (peek))) (state (if code (%json-step state code) -2)))
         (unless (= state -2) (copy port))
         (when (>= state 0) (next state (+ size 1))))))))

(def (take-text input)
  (cond ((port? input) (take-from-port input))
        ((try-PeekableStringReader input)
         => (lambda ((reader : PeekableStringReader))
              (take-from-reader (lambda ()
                                  (let (c (reader.peek-char)) (and (char? c) (char->integer c))))
                                (lambda (port) (write-char (reader.read-char) port)))))
        (else (using (reader input : PeekableReader)
                (take-from-reader (lambda ()
                                    (let (byte (reader.peek-u8)) (and (fixnum? byte) byte)))
                                  (lambda (port) (write-u8 (reader.read-u8) port)))))))

;; Reads one value, and nothing after it, from a port or from a buffered reader of text or bytes.
(def (read-json (input (current-input-port)))
  (bytes->json-object (take-text input)))
