;; A Gerbil module that exports `main` is a program: jird run examples/hello.ss Ada
(export main)

(def (main . names)
  (for-each (cut displayln "Hello, " <> "!")
            (if (null? names) ["world"] names)))
