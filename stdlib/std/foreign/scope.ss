;; Where the names in a `begin-foreign` are looked up, at every phase.
;; For the library's own use.
prelude: :std/foreign/gambit
