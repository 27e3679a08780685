(import :std/make :std/misc/process :std/os/temporaries :std/test)
(export make-test)

(def (write-files folder . files)
  (for-each (match <>
              ([name . forms]
               (let (path (path-expand name folder))
                 (create-directory* (path-directory path))
                 (call-with-output-file path
                   (lambda (port)
                     (for-each (lambda (form) ((if (string? form) displayln* write*) form port))
                               forms))))))
            files))

(def (displayln* text port) (display text port) (newline port))
(def (write* form port) (write form port) (newline port))

;; The body runs in a new folder, whose src/ holds the files.
(defrule (with-project (file ...) body ...)
  (call-with-temporary-directory "make-test"
    (lambda (folder)
      (let (folders (load-path))
        (parameterize ((current-directory folder))
          (write-files (path-expand "src") 'file ...)
          (unwind-protect (let () body ...) (set-load-path! folders)))))))

(def (lines-of thunk) (string-split (with-output-to-string thunk) #\newline))

(def (running action spec keys)
  (lines-of (lambda ()
              (apply action spec srcdir: "src" libdir: (path-expand "out/lib")
                     bindir: (path-expand "out/bin") optimize: #f keys))))

(def (build spec . keys) (running make spec keys))
(def (clean spec . keys) (running make-clean spec keys))

;; A pair of the status of `gxi` and all that it prints. Its GERBIL_PATH is out/.
(def (gxi . words)
  (let* ((status #f)
         (output (run-process ["env" (string-append "GERBIL_PATH=" (path-expand "out"))
                               (getenv "JIRD_TESTED") "gxi" words ...]
                              stderr-redirection: #t
                              check-status: (lambda (given settings) (set! status given)))))
    (cons (quotient status 256) output)))

(def ((says text) error) (and (error? error) (string-contains (error-message error) text) #t))

(def make-test
  (test-suite ":std/make"
    (test-case "builds in the order of the imports, and only what has changed"
      (with-project (("gerbil.pkg" (package: acme/shop))
                     ("till.ss" (import ./stock/prices) (export total) (def (total n) (* n price)))
                     ("stock/prices.ss" (export price) (include "../rate.scm")
                      (def price (* 2 rate)))
                     ("rate.scm" (def rate 3))
                     ("sign.ss" (import "words") (export (import: "words")))
                     ("words.ss" (export #t) (def motto 'cheap))
                     ("notes.txt" "hello"))
        (def spec '("till" (gxc: "stock/prices.ss") "sign" (copy: "notes.txt")))
        (check (build spec)
               => '("... compile stock/prices.ss" "... compile till" "... compile sign"
                    "... copy notes.txt"))
        (check (build spec) => [])
        (write-files "src" '("rate.scm" (def rate 50)))
        (check (build spec) => '("... compile stock/prices.ss" "... compile till"))
        (check (length (build spec force: #t)) => 4)
        (rename-file "src" "away")
        (check (gxi "-e" "(import :acme/shop/till :acme/shop/sign) (write [(total 2) motto])")
               => '(0 . "(200 cheap)"))
        (check (read-file-string "out/lib/acme/shop/notes.txt") => "hello\n")
        (rename-file "away" "src")
        (clean spec)
        (check (directory-files "out/lib") => [])
        (check (file-exists? "src/till.ss") => #t)))

    (test-case "a prefix stands for the sources"
      (with-project (("a/one.ss" (import :kit/two) (export one) (def one (- two 1)))
                     ("two.ss" (export two) (def two 2)))
        (check (build '("a/one" "two") prefix: "kit") => '("... compile two" "... compile a/one"))
        (check (gxi "-e" "(import :kit/a/one) (write one)") => '(0 . "1"))))

    (test-case "programs, and the options of C"
      (with-project (("gerbil.pkg" (package: calc))
                     ("include/base.h" "#define BASE 40")
                     ("sum.ss" (import :std/foreign) (export sum)
                      (begin-ffi (sum)
                        (c-declare "#include <base.h>\n#include <zlib.h>")
                        (define-c-lambda sum () int
                          "___return(BASE + STEP + (int)crc32(0, NULL, 0));")))
                     ("app/main.ss" (import ../sum) (export main)
                      (def (main word) (displayln word (sum)))))
        (def spec '((exe: "app/main" bin: "calc")
                    (gxc: "sum" "-cc-options" "-Iinclude -DSTEP=2" "-ld-options" "-lz")))
        (check (length (build spec)) => 3)
        (check (run-process [(path-expand "out/bin/calc") "n="]) => "n=42\n")
        (check (build spec) => [])
        (check (gxi "-e" "(import :calc/sum) (write (sum))") => '(0 . "42"))
        (clean spec)
        (check (directory-files "out/bin") => [])))

    (test-case "Gambit's files, behind an interface"
      (with-project (("gerbil.pkg" (package: geo))
                     ("c/half.h" "static int half(int n) { return n / DIVISOR; }")
                     ("c/_half.scm" (declare (block) (not safe)) (namespace ("geo/c/_half#"))
                      (##namespace ("" define c-lambda c-declare))
                      (c-declare "#include \"half.h\"")
                      (define half (c-lambda (int) int "half")))
                     ("c/_half.ssi" prelude: :std/ssi (export #t) (defruntime half twice)
                      (defalias halve half) (load-module "geo/c/_half") (load-module "geo/more"))
                     ("more.scm" (define (geo/c/_half#twice n #!optional (by 2)) (* n by)))
                     ("_old.scm" (define _old#answer 42))
                     ("_old.ssi" namespace: _old (export #t) (extern answer)
                      (load-module "elsewhere/_old"))
                     ("main.ss" (import ./c/_half :geo/_old) (export main)
                      (def (main) (write [(halve 10) (twice 4) answer]))))
        (def spec '((gsc: "c/_half" "-cc-options" "-DDIVISOR=2") (static-include: "c/half.h")
                    (ssi: "c/_half" (gsc: "more")) (gsc: "_old") (ssi: "_old") (exe: "main")))
        (check (take (build spec) 4)
               => '("... copy c/half.h" "... compile c/_half" "... compile _old"
                    "... compile main"))
        (check (build spec) => [])
        (check (file-exists? "out/lib/geo/c/half.h") => #t)
        (check (run-process [(path-expand "out/bin/main")]) => "(5 8 42)")
        (check (gxi "src/main.ss") => '(0 . "(5 8 42)"))
        (write-files "src" '("_old.scm" (define _old#answer 7)))
        (check (take (build spec) 2) => '("... compile _old" "... compile main"))
        (rename-file "src" "away")
        (check (gxi ":geo/main") => '(0 . "(5 8 7)"))))

    (test-case "a build script, and a failure"
      (with-project (("build.ss" (import :std/build-script) (defbuild-script '("good" "bad")))
                     ("good.ss" (export x) (def x 1))
                     ("bad.ss" (import ./good) (def y (+ x z))))
        (check (gxi "src/build.ss" "spec") => '(0 . "(\"good\" \"bad\")\n"))
        (check (gxi "src/build.ss" "meta") => '(0 . "(\"spec\" \"compile\" \"clean\")\n"))
        (check (car (gxi "src/build.ss" "compile" "--fast")) => 70)
        (with ([status . output] (gxi "src/build.ss"))
          (check status => 70)
          (check (string-contains output "defbuild-script") => #f)
          (check output ? (cut string-contains <> "bad.ss:2:13: error: `z` is not defined")))
        (check (map file-exists? '("out/lib/good.jm" "out/lib/bad.jm")) => '(#t #f))
        (write-files "src" '("bad.ss" (import ./good) (def y x)))
        (check (gxi "src/build.ss" "compile" "--release")
               => '(0 . "... compile bad\n"))
        (check (car (gxi "src/build.ss" "clean")) => 0)
        (check (directory-files "out/lib") => [])))

    (test-case "bad specs and settings"
      (with-project (("a.ss" (def a 1)))
        (check-exception (make '("a")) (says "srcdir"))
        (check-exception (build '("absent")) (says "does not exist"))
        (check-exception (build '((dll: "a"))) (says "no entry"))
        (check-exception (build '((gsc: "a"))) (says "needs an ssi:"))
        (check-exception (build '((gxc: "a" "-ld-options"))) (says "lacks its value"))
        (def (says-of spec . keys)
          (cdr (gxi "-e" (object->string `(begin (import :std/make)
                                                 (make ',spec srcdir: "src" ,@keys))))))
        (check (says-of '((copy: "../src/a.ss"))) ? (cut string-contains <> "installed outside"))
        (check (says-of '("a") prefix: "../up") ? (cut string-contains <> "installed outside"))
        (check (says-of '((copy: "a.ss")) libdir: ".") ? (cut string-contains <> "over itself"))
        (check (directory-files "src") => '("a.ss"))))

    (test-case "options"
      (check (append-options "-a" "" "-b") => "-a -b")
      (check (shell-config "echo" "$HOME; two") => "$HOME; two")
      (check-exception (shell-config "false") process-error?)
      (setenv "LDFLAGS" "-L/opt")
      (setenv "CPPFLAGS")
      (check (ldflags "no-such-library" "-lnone") => "-L/opt -lnone")
      (check (cppflags "no-such-library" "-DNONE") => "-DNONE"))))
