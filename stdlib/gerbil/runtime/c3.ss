;; Gerbil's path to c4-linearize, which the prelude has too.
(export c4-linearize)
