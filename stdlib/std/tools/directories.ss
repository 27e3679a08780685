;; `gxpkg search` and `gxpkg dir`. A directory is a list of (package description: text ...).
;; For the library's own use.
(import (only-in :std/net/request http-get request-status request-text)
        (only-in :std/os/temporaries call-with-temporary-directory)
        (only-in :std/pregexp pregexp pregexp-match) ./command ./git ./packages ./sources)
(export main)

(def default-directory "github.com/mighty-gerbils/gerbil-directory")

(def (main command . words)
  (run-command "gxpkg" words (if (equal? command "search") search manage)))

(def (without-repeats items)
  (reverse (foldl (lambda (item kept) (if (member item kept) kept (cons item kept))) [] items)))

(def (own-list-file) (path-expand "directory-list" (packages-root)))
(def (listed-in file) (if (file-exists? file) (call-with-input-file file read) []))

(def (added-directories)
  (without-repeats (append (listed-in (own-list-file)) (listed-in "~/.gerbil/pkg/directory-list"))))

(def (list-text directory)
  (cond ((pregexp-match "^https?://(?!.*\\.git$)" directory)
         (let (request (http-get directory redirect: #t))
           (unless (= (request-status request) 200)
             (refuse directory " answered with the status " (request-status request)))
           (request-text request)))
        ((Source-url (parse-source directory (current-directory)))
         => (lambda (url)
              (call-with-temporary-directory "jird-directory"
                (lambda (folder)
                  (git-clone url folder)
                  (read-file-string (path-expand "package-list" folder))))))
        (else (refuse "`" directory "` names no repository"))))

;; Pairs of a package and its description.
(def (entries-of directory)
  (let (entries (call-with-input-string (list-text directory) read))
    (unless (and (list? entries) (andmap (? (and pair? list?)) entries))
      (refuse directory " has no list of packages"))
    (map (match <> ([name . properties]
                    (cons (as-string name) (as-string (pgetq description: properties "")))))
         entries)))

;; One directory that is out of reach does not hide the others.
(def (all-entries)
  (def (try-entries directory)
    (try (entries-of directory)
         (catch (failure) (complain "gxpkg: warning: " failure) #f)))
  (let (answers (filter-map try-entries
                            (without-repeats (cons default-directory (added-directories)))))
    (when (null? answers) (refuse "no package directory could be read"))
    (without-repeats (concatenate answers))))

(def (print-entries entries)
  (if (option "--list")
    (pretty-print entries)
    (for-each (lambda (entry) (displayln (car entry) ": " (cdr entry))) entries)))

(def (search keywords)
  (let (patterns (map (lambda (keyword) (pregexp (string-append "(?i:" keyword ")"))) keywords))
    (def (matches? entry)
      (andmap (lambda (pattern)
                (or (pregexp-match pattern (car entry)) (pregexp-match pattern (cdr entry))))
              patterns))
    (print-entries (filter matches?
                           (cond ((option "--directory") => entries-of) (else (all-entries)))))))

(def (manage operands)
  (def (save directories)
    (when (null? operands) (refuse "name the directories to add or remove"))
    (replace-file (own-list-file) (string-append (object->string directories) "\n")))
  (let ((directories (map (lambda (text) (if (string-prefix? "." text) (path-normalize text) text))
                          operands))
        (own (listed-in (own-list-file))))
    (cond ((and (option "--add") (option "--remove"))
           (refuse "--add and --remove do not go together"))
          ((option "--add") (save (without-repeats (append own directories))))
          ((option "--remove") (save (remove (cut member <> directories) own)))
          ((null? operands) (for-each displayln (added-directories)))
          (else (print-entries (concatenate (map entries-of directories)))))))
