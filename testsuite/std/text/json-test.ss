(import :std/error :std/io/bio/api :std/io/strio/api :std/misc/walist :std/parser/base :std/test
        :std/text/json)
(export json-test)

(defstruct point (x y) transparent: #t)
(defmethod {:json point} trivial-struct->json-object)
(defclass (Tagged JSON) (tag) transparent: #t)
(defstruct raw (text))
(defmethod {:write-json raw} (lambda (self output) (display self.text output)))

(def parse string->json-object)
(def text-of json-object->string)
(def (nested depth) (string-append (make-string depth #\[) (make-string depth #\])))
(def (problem-of text) (with-catch error-message (lambda () (parse text))))

(def json-test
  (test-suite "JSON"
    (test-case "scalars"
      (check (parse " [true,false , null,-0,12,-1.5e1,1E2,123456789012345678901234567890] ")
             => [#t #f #!void 0 12 -15. 100. 123456789012345678901234567890])
      (check (text-of [.5 -.5 2. 1/4 1e21 (expt 10 20) 'a b: #!void])
             => "[0.5,-0.5,2.0,0.25,1e21,100000000000000000000,\"a\",\"b\",null]")
      (check (parse " ") => #!eof))
    (test-case "strings"
      (check (parse "\"é\\u03bb\\ud83d\\ude00\\n\\/\\\"\\u0000\"") => "éλ😀\n/\"\x0;")
      (check (text-of "é😀/\"\\\t\x1;") => "\"é😀/\\\"\\\\\\t\\u0001\"")
      (check (bytes->json-object (json-object->bytes ["é" "λ"])) => ["é" "λ"]))
    (test-case "objects and options"
      (def text "{\"b\":[1,[]],\"a\":{}}")
      (check (text-of (parse text)) => text)
      (check (hash-ref (parse text) "b") => [1 []])
      (parameterize ((read-json-key-as-symbol? #t) (read-json-array-as-vector? #t))
        (check (hash-ref (parse text) 'b) => #(1 #())))
      (parameterize ((write-json-sort-keys? #t))
        (check (text-of (parse text)) => "{\"a\":{},\"b\":[1,[]]}")
        (parameterize ((read-json-object-as-walist? #t))
          (check (parse text) => (walist [["b" 1 []] ["a" :: (walist [])]]))
          (check (text-of (parse text)) => text))))
    (test-case "a port gives one value at a time"
      (check (read-all (open-input-string "1 \"a]\\\"\"[[\"]\"]]true\n") read-json)
             => [1 "a]\"" [["]"]] #t])
      (let (port (open-input-u8vector (@bytes "12,x")))
        (check [(read-json port) (read-char port)] => [12 #\,]))
      (check-exception (port->json-object (open-input-string "1 2")) parse-error?))
    (test-case "readers and writers"
      (for-each (lambda (reader) (check [(read-json reader) (read-json reader)] => [12 ["λ"]]))
                [(open-buffered-string-reader "12[\"λ\"]")
                 (open-buffered-reader (@bytes "12[\"λ\"]"))])
      (let ((text (open-buffered-string-writer #f)) (bytes (open-buffered-writer #f)))
        (for-each (cut write-json ["λ"] <>) [text bytes])
        (check (get-buffer-output-string text) => "[\"λ\"]")
        (check (get-buffer-output-u8vector bytes) => (@bytes "[\"λ\"]"))))
    (test-case "a value that arrives in parts"
      (check (length (call-with-input-process
                      [path: "sh" arguments: ["-c" "echo [; seq -s, 30000; echo ]"]] read-json))
             => 30000))
    (test-case "methods"
      (check (text-of [(point 1 (Tagged tag: "t")) (raw "7")])
             => "[{\"x\":1,\"y\":{\"tag\":\"t\"}},7]")
      (check (trivial-json-object->struct point::t (parse "{\"y\":2}") (hash (x 0))) => (point 0 2))
      (check (trivial-json-object->class Tagged::t (parse "{\"tag\":2}")) => (Tagged tag: 2))
      (check-exception (trivial-json-object->struct point::t (parse "{\"y\":2}")) error?))
    (test-case "pretty"
      (def value (hash ("a" (vector (point 1 []))) ("b" 2)))
      (check (pretty-json value #f indent: 1)
             => "{\n \"a\": [\n  {\n   \"x\": 1,\n   \"y\": []\n  }\n ],\n \"b\": 2\n}\n")
      (check-output (pretty-json value lisp-style?: #t)
                    "{\"a\":\n  [{\"x\": 1,\n    \"y\": []}],\n \"b\": 2}\n"))
    (test-case "malformed text"
      (for-each (lambda (text) (check-exception (parse text) (? (and parse-error? io-error?))))
                ["[1,]" "[1 2]" "{\"a\"}" "{a:1}" "{\"a\":1,}" "01" "1." "-" "+1" ".5" "1e" "tru"
                 "\"a" "\"\\x\"" "\"\\u12\"" "\"\\ud800\"" "\"\\udc00\\udc00\"" "\"\\" "[" "1 1"
                 "{\"a\":1,\"a\":2}" "\x0;"])
      (check-exception (bytes->json-object #u8(34 255 34)) parse-error?)
      (check (problem-of "[\n \"é\" 2]")
             => "invalid JSON: expected `,` or `]` at line 2, column 6"))
    (test-case "values that have no JSON"
      (for-each (lambda (value) (check-exception (text-of value) error?))
                [+nan.0 +i car #\a [1 . 2] (circular-list 1) (hash (1 2))
                 (let (v (vector 0)) (vector-set! v 0 v) v)
                 (let (p (point 0 0)) (set! (point-x p) p) p)]))
    (test-case "limits"
      (check (text-of (parse (nested 4096))) => (nested 4096))
      (check-exception (parse (nested 4097)) parse-error?)
      (check-exception (read-json (open-input-string (nested 100000))) parse-error?)
      (parameterize ((read-json-max-size 4))
        (check (read-json (open-input-string "[12] [3]")) => [12])
        (check-exception (read-json (open-input-string "[123]")) parse-error?)))))
