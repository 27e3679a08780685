;; The prelude's macros for binding and control, and the procedures that they stand on.
prelude: :gerbil/core/base
(export (import: ./binding-sugar ./control-sugar ./protect ./promises ./table-sugar
                 ./keywords))
