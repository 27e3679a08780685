;; Reads and writes XML.
(import ./print ./ssax)
(export read-xml write-xml print-sxml->xml)

;; Writes SXML as XML, with no white space of its own.
(def (write-xml sxml (port : :port := (current-output-port))) (write-sxml sxml port: port xml?: #t))

;; As `write-xml`, with indentation.
(def (print-sxml->xml sxml (port : :port := (current-output-port)) indent: (indent 1))
  (write-sxml sxml port: port xml?: #t indent: indent))
