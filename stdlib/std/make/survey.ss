;; A program for `make`: expands and checks modules, and writes down what each was made from.
(import (only-in :jird/gerbil %loaded-modules))
(export main)

;; The file holds a list of the load path and the modules' files. The answer replaces it.
(def (main (file : :string))
  (with ([folders . paths] (call-with-input-file file read))
    (set-load-path! folders)
    (try (for-each import-module paths)
         (catch (syntax-error? error)
           (display (string-append (error-message error) "\n") (current-error-port))
           (exit 1)))
    (call-with-output-file file (cut write (%loaded-modules) <>))))
