;; The one thread that a program has.
prelude: :gerbil/core/base
(export current-thread thread? thread-name thread-specific thread-specific-set!
        thread::t (rename: thread :thread))

(defstruct thread (name specific) final: #t print: (name) system: #t)

(def %primordial (make-thread 'primordial (%void)))
(def (current-thread) %primordial)
