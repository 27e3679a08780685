;; Text to any kind of output.
;; For the library's own use.
(import :std/io/interface)
(export write-text)

;; The output is a port, a StringWriter, or a Writer of UTF-8.
(def (write-text (text : :string) output)
  (cond ((textual-port? output) (write-string text output))
        ((port? output) (write-bytevector (string->utf8 text) output))
        ((try-StringWriter output) => (cut StringWriter-write-string <> text))
        (else (Writer-write output (string->utf8 text))))
  (void))
