;; The numbers of :std/crypto/dh, which are exact integers, as bytes with the highest first.
(import (only-in :std/misc/bytes uint->u8vector u8vector->uint))
(export BN->bytes bytes->BN)

;; The bytes of a number that is not negative. Zero has none.
(def (BN->bytes (number : :integer))
  (if (zero? number) (u8vector) (uint->u8vector number)))

;; The number that a range of the bytes stands for.
(def (bytes->BN (bytes : :u8vector) (start : :fixnum := 0) (end :? :fixnum := #f))
  (u8vector->uint (subu8vector bytes start (or end (u8vector-length bytes)))))
