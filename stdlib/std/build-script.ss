;; The `main` of a project's build.ss.
(import ./make)
(export defbuild-script)

;; The keys are those of `make`. The sources are in the folder of the script.
(defsyntax (defbuild-script stx)
  (syntax-case stx ()
    ((macro spec key ...)
     (with-syntax ((main (datum->syntax #'macro 'main))
                   (script (source-location-path (stx-source stx))))
       #'(def (main . words)
           (obey words spec [srcdir: (path-directory script) key ...]))))))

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
