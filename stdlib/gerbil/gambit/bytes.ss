;; Empty: the prelude has Gambit's procedures.
