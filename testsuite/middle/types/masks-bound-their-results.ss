;; RUN: jird ir --after=types %s
;; A masked integer is small, so the sum cannot overflow and each byte needs no check.
(def (mix bytes a b)
  (let (sum (+ (bitwise-and a 15) (arithmetic-shift (bitwise-and b 255) -1)))
    (bytevector-u8-set! bytes 0 (bitwise-xor sum 1))))
(raise mix)
;; CHECK-LABEL: fn $mix(
;; CHECK: %small+
;; CHECK: %fxxor
;; CHECK-NOT: check byte(
;; CHECK: return(
