;; The filters nest, and `only-in` and `except-in` ignore what is not there.
;; RUN: jird run --interpret %s
(import "lib/show"
        (only-in "lib/numbers" one absent)
        (prefix-in (except-in "lib/numbers" one absent) n.)
        (prefix-in (rename-in "lib/numbers" (one two) (two one)) swapped:)
        (spec: "lib/numbers" (0 third 0 three))
        (only-in (group-in :scheme char (base)) digit-value))
(show one n.two (n.twice 4) swapped:one swapped:two (digit-value #\7) third)
(show (cond-expand ((defined n.one) 'leaks) ((defined n.private) 'leaks) (else 'tight)))
;; CHECK: (1 2 8 2 1 7 3)
;; CHECK-NEXT: (tight)
