;; Comparing structures that may have cycles, as `equal?` can.
(export (rename: equal? equal-shared?))
