;; UTF-16, in the byte order `big` or `little`.
(import ./byte-order)
(export string->utf16 utf16->string)

;; The text as bytes, after a byte order mark if it is to be `marked?`.
(def (string->utf16 (text : :string) (order : :symbol := 'big) (marked? #f))
  (encode-ordered text order marked? 'UTF-16BE 'UTF-16LE))

;; The text in the bytes. A byte order mark overrides the order, unless that is `mandatory?`.
(def (utf16->string (bytes : :u8vector) (order : :symbol := 'big) (mandatory? #f))
  (decode-ordered bytes order mandatory? 'UTF-16BE 'UTF-16LE))
