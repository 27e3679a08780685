(import :std/test)
(export kqueue-test)

(cond-expand
  (bsd
   (import :std/error :std/os/device :std/os/fd :std/os/fdio :std/os/kqueue :std/os/pipe)

   (def kqueue-test
     (test-suite "kqueue"
       (test-case "the user's pointer may be NULL"
         (let (events (make-kevents 2))
           (check (kevent-udata events 1) => #f)
           (set-kevent-udata! events 1 events)
           (check (foreign-address (kevent-udata events 1)) => (foreign-address events))
           (set-kevent-udata! events 1 #f)
           (check (kevent-udata events 1) => #f)
           (check-exception (kevent-udata events 2) exception?)))
       (test-case "a readable pipe"
         (let-values (((in out) (pipe)) ((queue) (kqueue)) ((events) (make-kevents 2)))
           (kqueue-kevent-add queue in EVFILT_READ)
           (check (kqueue-poll queue events 2) => 0)
           (fdwrite out #u8(1 2 3))
           (check (device-wait-input! queue 30) => #t)
           (check (kqueue-poll queue events 2) => 1)
           (check (map (cut <> events 0) [kevent-ident kevent-filter kevent-data])
                  => [(fd-e in) EVFILT_READ 3])
           (kqueue-kevent-disable queue in EVFILT_READ)
           (check (kqueue-poll queue events 2) => 0)
           (kqueue-kevent-del queue in EVFILT_READ)
           (check-exception (kqueue-poll queue events 3) exception?)
           (for-each close [in out queue])
           (check-exception (kqueue-poll queue events 2) io-closed-error?))))))
  (else
   (import :std/os/temporaries)

   (def (complaint-about source)
     (call-with-temporary-file-name "jird" suffix: ".ss"
       (lambda (path)
         (write-file-string path source)
         (let (compiler (open-input-process [path: (getenv "JIRD_TESTED") arguments: ["check" path]
                                             stderr-redirection: #t]))
           (begin0 (read-line compiler #f) (process-status compiler))))))

   (def kqueue-test
     (test-suite "kqueue: skipped, since it needs a BSD"
       (test-case "importing it says so"
         (check (complaint-about "(import :std/os/kqueue)")
                ? (cut string-contains <> "needs a BSD kernel")))))))
