(import :std/test :std/error :std/os/error :std/os/temporaries)
(export inotify-test)

(cond-expand
  (linux
   (import :std/os/inotify)

   (def (find-event (events : :list) (mask : :fixnum)) => (Maybe InotifyEvent)
     (find (lambda (event) (> (fxand (InotifyEvent-mask event) mask) 0)) events))

   (defrule (with-queue (in folder) body ...)
     (call-with-temporary-directory "jird"
       (lambda (folder)
         (let (in (inotify-init))
           (unwind-protect (let () body ...) (inotify-close in))))))

   (def inotify-test
     (test-suite "file events"
       (test-case "a timeout, and then an event from another thread"
         (with-queue (in folder)
           (def wd (inotify-add-watch in folder IN_CREATE))
           (check (inotify in .005) => #f)
           (spawn create-directory (path-expand "né" folder))
           (check (inotify in 30) => [(InotifyEvent wd (fxior IN_CREATE IN_ISDIR) 0 "né")])
           (check (inotify-rm-watch in wd) => 0)
           (check (map inotify-event-name (inotify in 30)) => [#f])
           (check-exception (inotify-rm-watch in wd) os-error?)))
       (test-case "a cookie ties the halves of a move"
         (with-queue (in folder)
           (write-file-string (path-expand "old" folder) "")
           (inotify-add-watch in folder IN_MOVE)
           (rename-file (path-expand "old" folder) (path-expand "new" folder))
           (def events (inotify in 30))
           (check (InotifyEvent-cookie (find-event events IN_MOVED_FROM))
                  => (InotifyEvent-cookie (find-event events IN_MOVED_TO)))
           (check (find-event events IN_DELETE) => #f)))
       (test-case "failures"
         (with-queue (in folder)
           (check-exception (inotify-add-watch in (path-expand "none" folder) IN_OPEN) os-error?)
           (spawn inotify-close in)
           (check-exception (inotify in) io-closed-error?))))))
  (else
   (def inotify-test
     (test-suite "file events: skipped, since they need Linux"
       (test-case "the module does not compile"
         (check-exception (eval '(import :std/os/inotify)) syntax-error?))))))
