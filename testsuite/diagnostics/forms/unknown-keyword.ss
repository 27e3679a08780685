;; RUN: jird run %s
;; RUN: jird run --interpret %s
;; STATUS: 70
(export main)
(def (paint colour: (colour 'red)) colour)
(def (main)
  (paint color: 'blue))
;; CHECK: :7:3: error: paint: unknown keyword argument color:
