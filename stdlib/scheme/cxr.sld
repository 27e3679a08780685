;; Three and four steps of `car` and `cdr`.
(define-library (scheme cxr)
  (import (jird lists))
  (export caaar caadr cadar caddr cdaar cdadr cddar cdddr caaaar caaadr caadar caaddr cadaar cadadr
          caddar cadddr cdaaar cdaadr cdadar cdaddr cddaar cddadr cdddar cddddr))
