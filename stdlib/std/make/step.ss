;; Runs a program that does a part of a build.
;; For the library's own use.
(import (only-in :jird/gerbil %share-ending!) (only-in :std/misc/process run-process))
(export run-step)

;; Whether it succeeds. A signal that ends this process ends that one too. It has this one's input
;; and output, unless there is a `coprocess`.
(def (run-step (command : :pair) (folder : :string) (coprocess :? :procedure := #f)) => :boolean
  (let (status #f)
    (unwind-protect
      (run-process command directory: folder
                   stdin-redirection: coprocess stdout-redirection: coprocess
                   coprocess: (lambda (process)
                                (%share-ending! (process-pid process))
                                (when coprocess (coprocess process)))
                   check-status: (lambda (given settings) (set! status given)))
      (%share-ending! #f))
    (eqv? status 0)))
