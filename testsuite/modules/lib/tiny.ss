(import "show")
(export show quote (rename: def let-there-be))
