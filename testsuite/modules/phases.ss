;; Imports and exports at other phases.
;; RUN: jird run --interpret %s
;; RUN: jird run %s
(import "lib/show" "lib/helpers"
        (for-syntax (only-in "lib/helpers" triple) "lib/template")
        (phi: +1 (prefix-in "lib/numbers" n-)))
(module local (export five) (def five 5))
(import (for-syntax local))
(defsyntax (computed stx) (+ (triple n-two) (quadruple five)))
(defsyntax (summed stx) (sum-form))
(show (computed) (summed) (cond-expand (,(= five 5) 'five) (else 'other)))
;; CHECK: (26 3 five)
