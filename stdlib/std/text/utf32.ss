;; UTF-32, in the byte order `big` or `little`.
(import ./byte-order)
(export string->utf32 utf32->string)

(def (string->utf32 (text : :string) (order : :symbol := 'big) (marked? #f))
  (encode-ordered text order marked? 'UCS-4BE 'UCS-4LE))

(def (utf32->string (bytes : :u8vector) (order : :symbol := 'big) (mandatory? #f))
  (decode-ordered bytes order mandatory? 'UCS-4BE 'UCS-4LE))
