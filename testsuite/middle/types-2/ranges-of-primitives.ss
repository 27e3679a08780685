;; RUN: jird ir --after=types-2 %s
;; Elements, code points and clamped numbers are small, so arithmetic on them cannot overflow.
(def (shifted b) (arithmetic-shift (u8vector-ref b 0) 8))
(def (sum v w) (+ (u16vector-ref v 0) (s32vector-ref w 1)))
(def (distance a b) (* (abs (- (char->integer a) (char->integer b))) 1000000000))
(def (clamped (i : :fixnum)) (* (max 0 (min i 255)) 3))
(raise (list clamped distance sum shifted))
;; CHECK-LABEL: fn $shifted(
;; CHECK: fxwraparithmetic-shift(
;; CHECK-LABEL: fn $sum(
;; CHECK: %small+(
;; CHECK-LABEL: fn $distance(
;; CHECK: %small*(
;; CHECK-LABEL: fn $clamped(
;; CHECK: %small*(
