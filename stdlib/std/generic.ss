;; Generic functions, which dispatch on the classes of all their arguments.
(import ./generic/dispatch)
(export (except-out (import: ./generic/dispatch) generic->procedure procedure->generic)
        (import: ./generic/macros))
