;; Iterators as Gerbil 0.19 has them.
(export (interface-out Iterator Iterable))

;; `next!` gives #!eof at the end.
(interface Iterator (next!))

;; What can give an Iterator over its elements.
(interface Iterable (iter) => Iterator)
