;; Iterators as Gerbil 0.19 has them.
(export (interface-out Iterator Iterable))

;; `next!` gives #!eof at the end.
(interface Iterator (next!))
(interface Iterable (iter) => Iterator)
