;; RUN: jird check %s
;; STATUS: 1
;; A pattern's own code may run several times, or not at all.
(import :std/types)
(sig repeated (-> (linear (-> procedure)) list any))
(def (repeated f items) (match items ([(? (f)) ...] 1) (else 2)))
;; CHECK: .ss:6:{{[0-9]+}}: error: `f` is linear, but only some of these branches use it
(sig skipped (-> (linear (-> procedure)) any any))
(def (skipped f items) (match items ([(? (f))] 1) (else 2)))
;; CHECK: .ss:9:{{[0-9]+}}: error: `f` is linear, but only some of these branches use it
(sig once (-> (linear (-> char)) list char))
(def (once f items) (match items ([(? char?) ...] (f)) ([a b] (f)) (else (f))))
;; CHECK-NOT: .ss:12:
