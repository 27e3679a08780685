;; Iterators, and loops over them.
(import ./iter/protocol)
(export (except-out (import: ./iter/protocol) stepping list-start until-eof)
        (import: ./iter/interface ./iter/iterators ./iter/loops))
