;; RUN: jird ir %s
;; A record of known shape is read, extended and restricted without looking for a label.
(import :std/types)
(sig moved (-> (record x: fixnum y: fixnum) (record x: fixnum y: fixnum)))
(def (moved p) (row-extend (row-restrict p x:) x: (fx+ (row-select p x:) 1)))
(def input (read))
(write (the fixnum (row-select (moved (record x: input y: 2)) x:)))
;; CHECK-NOT: {{position-of|%instance-ref|%find-slot}}
