;; RUN: jird run %s
;; Chains of tests for record types, and for keywords, that are long enough for a jump table.
(import :std/types)
(define-data Shape (A) (B fixnum) (C) (D) (E) (F) (G) (H))
(module other (export A) (defstruct A () final: #t))
(import (rename-in other (A Namesake)))
(def (classify x)
  (cases x ((A) 1) ((B n) n) ((C) 3) ((D) 4) ((E) 5) ((F) 6) ((G) 7) (else 0)))
(def (rank key)
  (case key ((a: b: c: d: e: f: g:) 1) ((h: i: j: k: l: a) 2) (else 0)))
(def data (read (open-input-string "(a: g: h: l: m: a b 7)")))
(write (map classify [(A) (B 2) (C) (D) (E) (F) (G) (H) (Namesake) (car data) 1.5]))
(write (map rank data))
;; CHECK: (1 2 3 4 5 6 7 0 0 0 0)(1 1 2 2 0 2 0 0)
