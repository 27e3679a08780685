;; Decimal numbers, which are the exact rationals that a finite string of digits can spell.
(export (import: :std/number/decimals :std/number/decimal-input :std/number/decimal-output))
