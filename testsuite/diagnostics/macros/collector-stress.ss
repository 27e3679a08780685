;; Syntax survives collections. The second run takes the helpers from their interface file.
;; RUN: JIRD_GC_STRESS=20 jird run --interpret %s
;; RUN: JIRD_GC_STRESS=20 jird run --interpret %s
(import ../../gerbil/test/lib/macro-library)
(defsyntax (table stx)
  (syntax-case stx ()
    ((_ (key value ...) ...)
     (with-syntax (((name ...) (gentemps #'(key ...)))
                   ((label ...) (stx-map (lambda (key) (symbol->string (stx-e key))) #'(key ...))))
       #'(let ((name (sum-of value ...)) ...) [[label name '#0=(1.5 "shared") '#0#] ...])))))
(def (show value) (write value) (newline))
(def treasure 7)
(remember spot treasure)
(show (table (a 1 2) (b 3)))
(show [(recall spot) (call-helper) (with-seen 1) (classify-clause else)])
;; CHECK: (("a" (sum 3) (1.5 "shared") (1.5 "shared")) ("b" (sum 3)
;; CHECK-NEXT: (7 from-helper 1 otherwise)
