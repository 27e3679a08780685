;; UTF-8. In decoding, ill-formed bytes become U+FFFD, but a last character must be whole.
(import (only-in :jird/gerbil %utf8-size %lenient-utf8->string))
(export string->utf8 utf8->string (rename: string->utf8 utf8-encode)
        (rename: utf8->string utf8-decode) string-utf8-length)

;; The UTF-8 of a range of the text.
(def (string->utf8 (text : :string) (start : :fixnum := 0) (end :? :fixnum := #f)) => :u8vector
  (substring->bytes text start (or end (string-length text))))

;; The text in a range of the bytes. Those that are ill-formed become U+FFFD.
(def (utf8->string (bytes : :u8vector) (start : :fixnum := 0) (end :? :fixnum := #f)) => :string
  (%lenient-utf8->string bytes start (or end (u8vector-length bytes))))

;; How many bytes the text takes.
(def (string-utf8-length (text : :string) (start : :fixnum := 0) (end :? :fixnum := #f)) => :fixnum
  (%utf8-size text start (or end (string-length text))))
