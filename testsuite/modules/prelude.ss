;; Any module can be a prelude.
;; RUN: jird run --interpret %s
prelude: "lib/tiny"
(let-there-be light 'on)
(show light)
;; CHECK: (on)
