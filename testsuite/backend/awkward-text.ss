;; RUN: jird run %s
;; STATUS: 70
;; Text stays text in static data and in the places of errors, which pass through the assembler as
;; well as the C compiler.
(export main)
(defclass |*/ %n "??/| (|\x0; %0 "|) transparent: #t)
(def texts '("a\x0;b" "*/" "??/" "%n %0 %%" "\"\\" |{a}\x0;| #("\x0;")))
(def (|%s "*/ ??/\x5c;| items) (|%0 "| (car items)) items)
(def (|%0 "| item) (vector-length item))
(def (main . words)
  (def (codes text) (map char->integer (string->list text)))
  (displayln (map codes (filter string? texts)))
  (displayln (codes (symbol->string (list-ref texts 5)))
             (eq? (string->symbol "{a}\x0;") (list-ref texts 5)))
  (displayln (class-type-name |*/ %n "??/::t|))
  (for-each (lambda (step) (step words)) (list |%s "*/ ??/\x5c;|)))
;; CHECK: ((97 0 98) (42 47) (63 63 47) (37 110 32 37 48 32 37 37) (34 92))
;; CHECK-NEXT: (123 97 125 0)#t
;; CHECK-NEXT: */ %n "??/
;; CHECK: awkward-text.ss:8:
;; CHECK: %s "*/ ??/\
