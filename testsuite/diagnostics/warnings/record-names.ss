;; RUN: jird run --interpret %s
;; RUN: jird run %s
;; The name of a record type is a type, whether it is imported, at the top level or in a body.
(import (only-in :scheme/base define-record-type) :std/error :std/types ./lib/parcels)
(export main)
(sig x-of (-> point any))
(def (x-of p) (point-x p))
(define-record-type point (point x) point? (x point-x))
(def (kind x) 'unknown)
(define-specialization (kind (x <route>)) 'route)
(def (local)
  (define-record-type cell (make-cell) cell?)
  (compiler-typecase (make-cell) (point 'point) (cell 'cell) (else 'other)))
(def (main)
  (displayln [(x-of (point 1)) (kind (make-route [])) (kind (point 1)) (local)])
  (displayln (try (x-of (read (open-input-string "1"))) (catch (e) (contract-violation-error? e)))))
;; CHECK: (1 route unknown cell)
;; CHECK-NEXT: #t
;; CHECK-NOT: warning
