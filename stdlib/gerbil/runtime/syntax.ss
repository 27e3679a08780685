;; Gerbil's path to the part of the prelude that is about syntax objects.
(export AST? identifier? stx-e stx-source syntax->datum read-syntax-from-file syntax-error?
        raise-syntax-error)
