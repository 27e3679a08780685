;; Where the names in a `begin-foreign` are looked up, at every phase.
prelude: :std/foreign/gambit
