;; RUN: jird build --time-passes --skip peel %s -o %t
(import (scheme base))
;; CHECK: frontend {{ *[0-9.]+}} ms
;; CHECK-NEXT: ssa
;; CHECK-NOT: peel
;; CHECK: types-2
;; CHECK: C {{ *[0-9.]+}} ms
;; CHECK-NEXT: clang
