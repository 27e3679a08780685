;; The command `gxtest`.
;; For the library's own use.
(import (only-in :std/pregexp pregexp pregexp-match) (only-in :std/sort sort)
        :std/test/runner :std/test/suites ./command)
(export main)

(def (main command . words) (run-command command words run-files))

(def (run-files operands)
  (let* ((pattern (alet (text (option "--run")) (pregexp text)))
         (wanted? (if pattern (cut pregexp-match pattern <>) true))
         (level (string->number (or (option "--level") (if (option "--verbose") "3" "2"))))
         (failed (filter (cut fails? <> wanted? level)
                         (concatenate (map test-files (if (null? operands) ["."] operands))))))
    (for-each (cut displayln "*** FAILED: " <>) failed)
    (unless (report-verdict) (exit 42))))

;; As for any program, the modules in its own folder can be imported.
(def (fails? path wanted? level)
  (let ((failures (failure-count))
        (folders (load-path))
        (directory (current-directory)))
    (set-test-verbose! level)
    (add-load-path! (path-directory (path-expand path)))
    (attempt path (lambda () (run-exports path (exports-of path) wanted? (option "--quiet"))))
    (set-load-path! folders)
    (current-directory directory)
    (> (failure-count) failures)))

(def (exports-of path)
  (eval `(begin (import (only-in :std/test/runner exported-values)) (exported-values ,path))
        (make-top-context)))

(def (test-files operand)
  (cond ((string-suffix? "/..." operand)
         (files-in (substring operand 0 (- (string-length operand) 3)) #t))
        ((and (file-exists? operand) (eq? (file-type operand) 'directory))
         (files-in (if (string-suffix? "/" operand) operand (string-append operand "/")) #f))
        (else [operand])))

;; Hidden folders are left out, and with them the packages in .gerbil/.
(def (files-in folder recursive?)
  (def (files-at name)
    (let (path (string-append folder name))
      (cond ((eq? (file-type-of path) 'directory)
             (if recursive? (files-in (string-append path "/") #t) []))
            ((string-suffix? "-test.ss" name) [path])
            (else []))))
  (concatenate (map files-at (sort (directory-files folder) string<?))))
