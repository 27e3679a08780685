(import :std/test :std/source (only-in :gerbil/runtime/hash hash-ref) :gerbil/runtime
        (only-in :gerbil/runtime/thread spawn) (only-in :std/os/fdio SEEK_END))
(export gambit-names-test)

(def gambit-names-test
  (test-suite "other names for what the prelude has"
    (test-case "Gambit's"
      (check (with-catch (lambda (error) (##os-err-code->string (os-exception-code error)))
                         (cut create-directory "/"))
             => "File exists")
      (check (##os-host-name) => (host-name))
      (check-eq? ##primordial-thread (current-thread))
      (check (call-with-input-file (this-source-file) ##port-name) => (this-source-file))
      (check (##port-name (open-input-string "")) => #f)
      (check (call-with-input-file (this-source-file) (cut input-port-byte-position <> 0 SEEK_END))
             => (file-size (this-source-file)))
      (check (touch (delay 1)) => 1))
    (test-case "Gerbil's"
      (thread-local-set! 'key 1)
      (thread-local-clear! 'key)
      (check (thread-local-get 'key) => #f)
      (check (pair-or-null? []) => #t)
      (check (&class-type-name Error::t) => 'Error))))
