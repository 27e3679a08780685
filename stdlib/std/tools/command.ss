;; What Gerbil's commands share. jird has parsed their command lines (driver/gerbil/tool.h).
;; For the library's own use.
(import (only-in :std/os/temporaries clear-temporary-file!))
(export run-command option announce refuse Refusal? complain replace-file file-type-of)

(def given-options (make-parameter []))

;; The value of an option, by its last name. It is "" for a flag, and #f if it was not given.
(def (option name) (alet (entry (assoc name (given-options))) (cdr entry)))

;; Calls `proceed` with the operands. An error ends the program with a message, and status 1.
(def (run-command program words proceed)
  (let gather ((words words) (options []))
    (match words
      (["" . operands]
       (try (parameterize ((given-options options)) (proceed operands))
            (catch (failure)
              (complain (string-append program ": error: ") failure)
              (exit 1))))
      ([name value . rest] (gather rest (cons (cons name value) options))))))

(defstruct Refusal (text) final: #t)

(def (refuse . parts) (raise (make-Refusal (apply as-string parts))))

(def (complain heading failure)
  (force-output)
  (display heading (current-error-port))
  (if (Refusal? failure)
    (display (string-append (Refusal-text failure) "\n") (current-error-port))
    (display-exception failure (current-error-port))))

(def (announce . parts)
  (apply displayln "... " parts)
  (force-output))

;; It does not follow a symbolic link. #f if there is nothing of that name.
(def (file-type-of path) (and (file-exists? path #f) (file-info-type (file-info path #f))))

;; The file appears whole or not at all.
(def (replace-file path text)
  (let (draft (as-string path ".draft-" (##os-getpid)))
    (create-directory* (path-directory path))
    (unwind-protect (begin (write-file-string draft text) (rename-file draft path))
                    (clear-temporary-file! draft))))
