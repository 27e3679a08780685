;; UTF-32, in the byte order `big` or `little`.
(import ./byte-order)
(export string->utf32 utf32->string)

;; The text as bytes, after a byte order mark if it is to be `marked?`.
(def (string->utf32 (text : :string) (order : :symbol := 'big) (marked? #f))
  (encode-ordered text order marked? 'UCS-4BE 'UCS-4LE))

;; The text in the bytes. A byte order mark overrides the order, unless that is `mandatory?`.
(def (utf32->string (bytes : :u8vector) (order : :symbol := 'big) (mandatory? #f))
  (decode-ordered bytes order mandatory? 'UCS-4BE 'UCS-4LE))
