(import :std/srfi/9)
(export #t)
(define-record-type route (make-route stops) route? (stops route-stops))
(defclass Trip ((way :? route := #f) (length 1)))
