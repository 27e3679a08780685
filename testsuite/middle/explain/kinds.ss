;; RUN: jird explain --json %s
(export clear! pick call-it)
(def (clear! v)
  (do ((i 0 (+ i 1))) ((= i (vector-length v))) (vector-set! v i #f)))
(def (pick (v : :vector) (i : :fixnum)) (vector-ref v (+ i i)))
(def (call-it f) (if (pair? f) (car f) (f)))
;; CHECK: "clear!", "line": 4, "column": 13, "kind": "overflow", "kept": false
;; CHECK: "clear!", "line": 4, "column": 49, "kind": "bounds", "kept": false
;; CHECK: "pick", "line": 5, "column": {{[0-9]+}}, "kind": "type", "kept": true, "entry": true
;; CHECK: "pick", "line": 5, "column": 41, "kind": "bounds", "kept": true, "entry": false
;; CHECK: "pick", "line": 5, "column": 55, "kind": "overflow", "kept": true
;; CHECK: "call-it", "line": 6, "column": 22, "kind": "test", "kept": true
;; CHECK: "call-it", "line": 6, "column": 32, "kind": "type", "kept": false
;; CHECK: "call-it", "line": 6, "column": 40, "kind": "arity", "kept": true
