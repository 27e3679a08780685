;; Constants of the C library. The runtime has their values, so no module depends on the target.
;; For the library's own use.
(import (only-in :jird/gerbil %os-constant))
(export export-constants)

;; One that this system lacks is #f.
(defrule (export-constants name ...)
  ;; A constant of the C library, or #f if this system lacks it.
  (begin (export name ...)
         (def name (%os-constant 'name)) ...))
