;; RUN: jird check %s
;; STATUS: 1
;; Declarations of another module, accepted and then rejected.
(import :std/types (rename-in "lib/zoo" (Cage Pen)))
(def (a1) (the (Pen real) (Holding 1)))
(def (a2) (the Weight (cases (Holding 1) ((Holding n) n))))
(sig blank (forall (a) (-> (Tag a) a)))
(def (blank tag) (cases tag ((Count) 0) ((Title) "")))
(sig wrong (forall (a) (-> (Tag a) a)))
(def (wrong tag) (cases tag ((Count) 0) ((Title) 0)))
(def (b1) (the Weight (weight (Holding (Holding 1)))))
(def (b2) (the Weight (weight (Holding "s"))))
(def (b3 x) (the Weight (weight x)))
(def (b4) (weight 1))
(define-instance (Heavy fixnum) (def (weight n) 0))
(def (c1) (the (list Called Called) (list (make-keeper "k") (record name: "r" age: 1))))
(def (c2) (the any (row-select (record age: 1) name:)))
(def (c3) (the any (row-extend (record age: 1) age: 2)))
(sig size (-> (variant one: char many: string) fixnum))
(def (size v) (cases v ((one: c) 1)))
(sig fed (-> void))
(def (fed) (handle (handler Feed ((feed n) k (k (void)))) (feed 1)))
(sig starved (-> void))
(def (starved) (feed 1))
(def (d1) (handler Feed))
(def (e1) (the symbol (key)))
(def (e2) (the any (grant unlock 'tin)))
;; CHECK-NOT: error:
;; CHECK: imported.ss:6:{{[0-9]+}}: error: this `cases` has no clause for `Empty`
;; CHECK-NOT: error:
;; CHECK: imported.ss:10:{{[0-9]+}}: error: expected string
;; CHECK-NOT: error:
;; CHECK: imported.ss:12:{{[0-9]+}}: error: there is no instance (Heavy string)
;; CHECK-NOT: error:
;; CHECK: imported.ss:13:{{[0-9]+}}: error: this needs an instance of `Heavy` for the unknown
;; CHECK-NOT: error:
;; CHECK: imported.ss:14:{{[0-9]+}}: error: `weight` needs an instance
;; CHECK-NOT: error:
;; CHECK: imported.ss:15:{{[0-9]+}}: error: the instance (Heavy fixnum) overlaps
;; CHECK-NOT: error:
;; CHECK: imported.ss:17:{{[0-9]+}}: error: there is no label `name:`
;; CHECK-NOT: error:
;; CHECK: imported.ss:18:{{[0-9]+}}: error: this row must lack `age:`
;; CHECK-NOT: error:
;; CHECK: imported.ss:20:{{[0-9]+}}: error: this `cases` has no clause for `many:`
;; CHECK-NOT: error:
;; CHECK: imported.ss:24:{{[0-9]+}}: error: this performs `! Feed`
;; CHECK-NOT: error:
;; CHECK: imported.ss:25:{{[0-9]+}}: error: this handler of `Feed` has no clause for `feed`
;; CHECK-NOT: error:
;; CHECK: imported.ss:27:{{[0-9]+}}: error: only the module that declares `unlock`
;; CHECK-NOT: error:
