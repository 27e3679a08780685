;; Text on a port.
(export write-text)

(def (write-text (text : :string) output)
  (if (textual-port? output) (write-string text output) (write-bytevector (string->utf8 text) output)))
