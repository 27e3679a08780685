;; The `main` of a project's build.ss.
(import (only-in :std/sugar try catch) ./make ./make/failure)
(export defbuild-script)

;; The keys are those of `make`. The sources are in the folder of the script.
(defsyntax (defbuild-script stx)
  (syntax-case stx ()
    ((macro spec key ...)
     (with-syntax ((main (datum->syntax #'macro 'main))
                   (script (source-location-path (stx-source stx))))
       #'(def (main . words)
           (run-script words spec [srcdir: (path-directory script) key ...]))))))

(def (run-script words spec keys)
  (try (obey words spec keys)
       (catch (build-failure? failure) (exit 70))))

(def (obey words spec keys)
  (match words
    ([] (apply make spec keys))
    (["compile" . options]
     (apply make spec (append (concatenate (map keys-of options)) keys)))
    (["clean"] (apply make-clean spec keys))
    (["spec"] (pretty-print spec))
    (["meta"] (write '("spec" "compile" "clean")) (newline))
    (else (error "the commands are compile, clean, spec and meta, and not" words))))

(def (keys-of option)
  (case option
    (("--release") [build-release: #t])
    (("--optimized") [])
    (("--debug") [debug: #t])
    (else (error "the options are --release, --optimized and --debug, and not" option))))
