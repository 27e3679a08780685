;; Paths, files, the environment, the shell and the clocks.
(import :std/test)
(export system-test)

(def (in-scratch-folder thunk)
  (let (folder (create-temporary-directory))
    (unwind-protect (parameterize ((current-directory folder)) (thunk))
                    (delete-file-or-directory folder #t))))

(defrule (folder-case name body ...) (test-case name (in-scratch-folder (lambda () body ...))))

(def (listing . settings) (list-sort string<? (directory-files settings)))

(def system-test
  (test-suite "the system"
    (test-case "the first thread"
      (check (current-thread) ? thread?)
      (check (thread-name (current-thread)) => 'primordial)
      (thread-specific-set! (current-thread) 5)
      (check (thread-specific (current-thread)) => 5))

    (test-case "parts of paths"
      (check (map path-directory '("a/b/c" "c" "/")) => '("a/b/" "" "/"))
      (check (map path-strip-directory '("a/b.c" "a/")) => '("b.c" ""))
      (check (map path-extension '("a.tar.gz" ".rc" "a.b/c" "a/.b" "")) => '(".gz" "" "" "" ""))
      (check (path-strip-extension "a.b/c.d") => "a.b/c")
      (check (path-strip-trailing-directory-separator "a/") => "a")
      (check (map path-expand '("a" "a" "/a" "a") '("b" "b/" "b" "")) => '("b/a" "b/a" "/a" "a"))
      (check (path-expand "a") => (string-append (current-directory) "a"))
      (check (string-prefix? "/" (path-expand "~/a" "b")) => #t))

    (folder-case "paths are relative to current-directory"
      (let (here (current-directory))
        (create-directory* "a/b")
        (create-symbolic-link "a/b" "link")
        (check (path-normalize "link/../new") => (string-append here "a/new"))
        (check (path-normalize "a") => (string-append here "a/"))
        (check (path-normalize "../x" #t "link") => "../x")
        (check-exception (path-normalize "no/such") true)
        (current-directory "a")
        (check (directory-files) => '("b"))
        (check (shell-command "echo *" #t) => '(0 . "b\n"))
        (check-exception (current-directory "missing") true)))

    (folder-case "settings say how a file is opened"
      (write-file-string "f" "one")
      (with-output-to-file [path: "f" append: #t] (cut display "two"))
      (call-with-output-file [path: "f" truncate: #f] (cut display "O" <>))
      (check (read-file-string "f") => "Onetwo")
      (check-exception (open-output-file [path: "f" create: #t]) file-exists-exception?)
      (check-exception (open-output-file [path: "g" create: #f]) file-error?)
      (check-exception (open-input-file [path: "f" char-encoding: 'UTF-16]) true)
      (let (port (open-file [path: "g" direction: 'output permissions: #o600 buffering: #f]))
        (write-char #\a port)
        (check (list (file-size "g") (file-mode "g")) => '(1 #o600))
        (close-port port)))

    (folder-case "a file port carries bytes and text, and can move"
      (with-output-to-file "f" (lambda () (display "\xFEFF;a\n") (write-u8 255)))
      (check (read-file-u8vector "f") => #u8(239 187 191 97 10 255))
      (call-with-input-file "f"
        (lambda (port)
          (check (list (read-u8 port) (input-port-byte-position port)) => '(239 1))
          (input-port-byte-position port 2 1)
          (check (list (read-line port) (read-u8 port) (read-u8 port)) => '("a" 255 #!eof))
          (input-port-byte-position port -1 2)
          (check (read-u8 port) => 255))))

    (folder-case "text in Latin-1, with lines that end in CR LF"
      (let (file [path: "f" char-encoding: 'ISO-8859-1 eol-encoding: 'cr-lf])
        (write-file-string file "é\nb")
        (check (read-file-u8vector "f") => #u8(233 13 10 98))
        (let (lines (make-list 50000 "éé!"))
          (write-file-string-list file lines)
          (check (equal? (read-file-string-list file) lines) => #t))
        (call-with-output-file file
          (lambda (port)
            (display "before" port)
            (check-exception (display "aλ" port) true)
            (display " after" port)))
        (check (read-file-string file) => "before after")
        (check-exception (read-file-u8vector file) true)
        (check-exception (open-input-u8vector [char-encoding: 'ISO-8859-1]) true)))

    (folder-case "lines longer than a buffer"
      (let (lines (list (make-string 70001 #\λ) "" (make-string 200000 #\a)))
        (write-file-string-list "f" lines)
        (check (equal? (read-file-string-list "f") lines) => #t)
        (check (call-with-input-file "f" (lambda (port) (read-line port #f) (input-port-line port)))
               => 4)))

    (folder-case "copying, moving and listing"
      (write-file-string "a" "text")
      (copy-file "a" ".b")
      (check-exception (copy-file "a" ".b") file-error?)
      (check-exception (rename-file "a" ".b" #f) file-error?)
      (move-file "a" "c")
      (create-link "c" "d")
      (check (listing) => '("c" "d"))
      (check (listing ignore-hidden: 'dot-and-dot-dot) => '(".b" "c" "d"))
      (check (list (read-file-string ".b") (file-number-of-links "d")) => '("text" 2))
      (check-exception (create-directory* "c/d") true))

    (folder-case "the status of a file"
      (write-file-string "a" "abc")
      (create-symbolic-link "nowhere" "link")
      (check (map file-info-type (list (file-info "a") (file-info ".") (file-info "link" #f)))
             => '(regular directory symbolic-link))
      (check (list (file-exists? "link") (file-exists? "link" #f)) => '(#f #t))
      (file-last-access-and-modification-times-set! "a" (seconds->time 1000.5))
      (check (time->seconds (file-last-modification-time "a")) => 1000.5)
      (check (list (file-newer? "." "a") (file-newer? "a" ".")) => '(#t #f))
      (check-exception (file-info "link") no-such-file-or-directory-exception?))

    (folder-case "deleting a tree follows no link"
      (create-directory* "kept/inside")
      (create-directory "doomed")
      (create-symbolic-link "../kept" "doomed/link")
      (create-symbolic-link "kept" "link")
      (check-exception (delete-file-or-directory "doomed") file-error?)
      (check-exception (delete-file-or-directory "kept/inside/.." #t) exception?)
      (check-exception (delete-file-or-directory "kept/./" #t) exception?)
      (delete-file-or-directory "doomed" #t)
      (delete-file-or-directory "link/" #t)
      (check (list (listing) (directory-files "kept")) => '(("kept") ("inside"))))

    (test-case "the environment and the shell"
      (setenv "JIRD_TEST_VARIABLE" "λ")
      (check (getenv "JIRD_TEST_VARIABLE") => "λ")
      (check (shell-command "printf %s $JIRD_TEST_VARIABLE" #t) => '(0 . "λ"))
      (setenv "JIRD_TEST_VARIABLE")
      (check (getenv "JIRD_TEST_VARIABLE" 'unset) => 'unset)
      (check-exception (getenv "JIRD_TEST_VARIABLE") unbound-os-environment-variable-exception?)
      (check (shell-command "exit 3") => (* 3 256))
      (check (cdr (shell-command "echo $PPID" #t))
             => (string-append (number->string (##os-getpid)) "\n"))
      (check (user-info-uid (user-info (user-info-name (user-info 0)))) => 0))

    (test-case "a process port reads and writes"
      (let (port (open-process [path: "sort" arguments: '("-r")]))
        (check (list (input-port? port) (output-port? port)) => '(#t #t))
        (display "a\nb\n" port)
        (check (process-status port .01 'running) => 'running)
        (check-exception (process-status port 0) true)
        (close-output-port port)
        (check (read-all port read-line) => '("b" "a"))
        (close-port port)
        (check (list (process-status port) (process-status port 0)) => '(0 0))))

    (folder-case "a process gets its settings, and no shell sees its arguments"
      (create-directory "d")
      (let (port (open-input-process
                  [path: "/bin/sh" arguments: '("-c" "echo $$ $A \"$0\" >&2; :>made; exit 2" "$x *")
                   environment: '("A=b") directory: "d" stderr-redirection: #t]))
        (check (read-line port) => (string-append (number->string (process-pid port)) " b $x *"))
        (check (list (process-status port) (directory-files "d")) => '(512 ("made"))))
      (with-output-to-process [path: "/bin/sh" arguments: '("-c" "cat >f")] (cut display "text"))
      (check (with-input-from-process [path: "cat" arguments: '("f")] read-line) => "text"))

    (test-case "what goes wrong with a process is an error"
      (check-exception (open-process "/no/such/program") no-such-file-or-directory-exception?)
      (check-exception (open-process [path: "true" arguments: '(1)]) true)
      (check-exception (open-process [path: "true" arguments: (circular-list "a")]) true)
      (check-exception (process-pid (current-input-port)) true)
      (let (port (open-output-process "true"))
        (process-status port)
        (display "unread" port)
        (check-exception (close-port port) os-exception?)))

    (test-case "clocks"
      (check (using (t (seconds->time 2) : :time) t.point) => 2.)
      (check (< (abs (- (time->seconds (timeout->time 100)) (current-second) 100)) 10) => #t)
      (check (map time? (list (current-time) 1.)) => '(#t #f))
      (check (let* ((before (cpu-time)) (_ (##gc))) (<= 0 before (cpu-time))) => #t)
      (let (port (open-output-string))
        (check (time (begin (##gc) 'result) port) => 'result)
        (check (string-contains (get-output-string port) "1 collection accounting") ? fixnum?)))

    (test-case "versions"
      (check (take (string-split (gerbil-version-string) #\.) 2) => '("v0" "18"))
      (check (build-manifest-string '(("a" . "1") ("b" . "2") ("c" . "3"))) => "a 1 on b 2, c 3"))))
