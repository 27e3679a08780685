;; The prelude's procedures.
prelude: :gerbil/core/base
(export (import: ./basics ./lists ./folds ./vectors ./strings ./numbers ./bits ./fixnums ./flonums
                 ./random ./parameters ./continuations ./ports ./memory-ports ./file-ports ./paths
                 ./system-records ./files ./processes ./concurrency ./time ./timing ./system
                 ./version ./gambit-names))
