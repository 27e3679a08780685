;; Universally unique identifiers.
(import (only-in :jird/gerbil %unpredictable-state) :std/error ../text/hex)
(export UUID uuid-length uuid uuid::t make-uuid uuid? uuid=? uuid-hash uuid->u8vector u8vector->uuid
        uuid->string string->uuid random-uuid)

(def uuid-length 16)

;; A universally unique identifier.
;;
;; The string is #f until it is asked for.
(defstruct uuid (bytes str) final: #t equal: (bytes))

;; Whether they have the same bytes.
(def (uuid=? (a : uuid) (b : uuid)) (equal? a.bytes b.bytes))
;; A hash of its bytes.
(def (uuid-hash (id : uuid)) (equal?-hash id.bytes))
;; Its 16 bytes, which are not copied.
(def (uuid->u8vector (id : uuid)) id.bytes)

;; The UUID with these 16 bytes, which are not copied.
(def (u8vector->uuid (bytes : :u8vector)) => uuid
  (check-argument (= (u8vector-length bytes) uuid-length) "16 bytes" bytes)
  (make-uuid bytes #f))

;; Its text: groups of 8, 4, 4, 4 and 12 hexadecimal digits, with hyphens between.
(def (uuid->string (id : uuid))
  (unless id.str
    (set! id.str (string-join (map (cut hex-encode id.bytes <> <>) '(0 4 6 8 10) '(4 6 8 10 16))
                              #\-)))
  id.str)

;; The reverse of `uuid->string`.
(def (string->uuid (text : :string)) => uuid
  (let (groups (and (= (string-length text) 36) (string-split text #\-)))
    (check-argument (and groups (equal? (map string-length groups) '(8 4 4 4 12)))
                    "the text of a UUID" text)
    (make-uuid (hex-decode (string-concatenate groups)) #f)))

;; From a UUID, its bytes, or its text as a string or a symbol.
(def (UUID value)
  (cond ((uuid? value) value)
        ((u8vector? value) (u8vector->uuid value))
        ((string? value) (string->uuid value))
        ((symbol? value) (string->uuid (symbol->string value)))
        (else (raise-bad-argument UUID "a UUID, a u8vector, a string or a symbol" value))))

;; Of version 4, from the kernel's generator.
(def (random-uuid) => uuid
  (let (bytes (subu8vector (%unpredictable-state) 0 uuid-length))
    (u8vector-set! bytes 6 (fxior (fxand (u8vector-ref bytes 6) #x0F) #x40))
    (u8vector-set! bytes 8 (fxior (fxand (u8vector-ref bytes 8) #x3F) #x80))
    (make-uuid bytes #f)))
