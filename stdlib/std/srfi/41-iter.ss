;; Gerbil makes streams iterable here. In jird they always are.
(export)
