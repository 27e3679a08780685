;; RUN: jird ir %s
;; A recursive procedure with a known dictionary takes no methods, and calls nothing unknown.
(import :std/types)
(define-typeclass (Size a) (size (-> a fixnum)))
(define-instance (Size string) (def (size s) (string-length s)))
(define-instance (Size char) (def (size c) (char->integer c)))
(sig total (forall (a) (=> (Size a) (-> (list-of a) fixnum))))
(def (total items) (if (pair? items) (fxxor (size (car items)) (total (cdr items))) 0))
(def input (read))
(write (the fixnum (total (the (list-of string) input))))
(write (the fixnum (total (the (list-of char) input))))
;; CHECK: fn $total{{[^(]*\(%[0-9]+\)}}
;; CHECK-NOT: call(
;; CHECK: fn $total{{[^(]*\(%[0-9]+\)}}
;; CHECK-NOT: call(
