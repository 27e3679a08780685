;; An R7RS program can use procedural macros, even one that defines another.
;; RUN: GERBIL_LOADPATH=../../gerbil/test jird run --interpret %s
(import (scheme base) (scheme write) (lib macro-library))
(define-getter five 5)
(write (let ((total 1)) (list (sum-of total 2) (five))))
;; CHECK: ((sum 3) (hidden 5))
