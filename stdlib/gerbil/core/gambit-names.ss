;; Gambit's and Gerbil's other names for what the prelude has.
prelude: :gerbil/core/base
(import (only-in ./spawning thread-local-delete!) (only-in ./system host-name)
        (only-in ./thread-records %primordial))
(export ##procedure-name ##current-vm-processor-count
        err-code->string (rename: err-code->string ##os-err-code->string)
        (rename: host-name ##os-host-name) (rename: %primordial ##primordial-thread)
        (rename: thread-local-delete! thread-local-clear!) (rename: force touch))

;; The system's text for an errno.
(def (err-code->string (code : :fixnum)) (%os-describe-error code))

;; The name that a procedure was defined with, or #f.
(def (##procedure-name (procedure : :procedure)) (%procedure-name procedure))

;; Gives 1, since all threads run on one.
(def (##current-vm-processor-count) 1)
