;; RUN: jird gxi %s double 21
;; `define-multicall-main` gives a module a `main` that prints the result of the chosen command.
(import :std/cli/getopt :std/cli/multicall)
(define-entry-point (double n) (getopt: [(argument 'n value: string->number)]) [(* 2 n)])
(define-multicall-main)
;; CHECK: [42]
