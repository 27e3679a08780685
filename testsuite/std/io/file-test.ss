(import :std/test :std/error :std/io :std/os/device :std/os/error :std/os/fcntl :std/os/file
        :std/os/flock)
(export file-test)

(defrule (with-path path body ...) (call-with-temporary-file-name "jird" (lambda (path) body ...)))

(def ((errno? errno) e) (and (os-error? e) (= (os-error-errno e) errno)))

(def (try-lock (path : :string) (op : :fixnum)) => (Maybe :fixnum)
  (let (dev (open-file-device path O_RDONLY))
    (unwind-protect (flock dev op) (device-close dev))))

(def (locks path) [(try-lock path LOCK_SH) (try-lock path LOCK_EX)])

(def file-test
  (test-suite "files as readers and writers"
    (test-case "writing, appending and reading"
      (with-path path
        (check (call-with-file-writer path (cut Writer-write <> #u8(1 2 3 4) 1) mode: #o600) => 3)
        (call-with-file-writer path (cut Writer-write <> #u8(5)) flags: O_APPEND)
        (check (fxand (file-info-mode (file-info path)) #o777) => #o600)
        (check (call-with-file-reader path read-all-from-reader) => #u8(2 3 4 5))))
    (test-case "a buffered read of a file is never short"
      (with-path path
        (write-file-u8vector path (make-u8vector 7000 1))
        (let ((in (open-buffered-reader (open-file-reader path))) (record (make-u8vector 700)))
          (check (map (lambda (_) (Reader-read in record)) (iota 11)) => [(make-list 10 700) ... 0])
          (Reader-close in))))
    (test-case "seeking"
      (call-with-temporary-file "jird"
        (lambda (file)
          (Writer-write file #u8(1 2 3 4))
          (check (Seeker-seek file -3 'end) => 1)
          (check (Seeker-seek file 1 SEEK_CUR) => 2)
          (check (read-all-from-reader file) => #u8(3 4))
          (check-exception (Seeker-seek file -1) (errno? EINVAL))
          (check-exception (Seeker-seek file 0 'middle) contract-violation-error?))))
    (test-case "failures"
      (with-path path
        (check-exception (open-file-reader path) (errno? ENOENT))
        (let (out (open-file-writer path))
          (check-exception (open-file-writer path flags: (fxior O_CREAT O_EXCL)) (errno? EEXIST))
          (Writer-close out)
          (Writer-close out)
          (check-exception (Writer-write out #u8(1)) io-closed-error?))
        (check-exception (call-with-file-reader path (cut Reader-read <> (u8vector 0) 0 1 1))
                         premature-end-of-input-error?))
      (check-exception (call-with-file-writer "/dev/full" (cut Writer-write <> #u8(1)) flags: 0)
                       (errno? ENOSPC)))
    (test-case "a lock lasts until the file is closed"
      (with-path path
        (check (call-with-file-writer/lock path (lambda (_) (locks path))) => [#f #f])
        (check (call-with-file-reader/lock path (lambda (_) (locks path))) => [0 #f])
        (check-exception (call-with-file-writer/lock path (lambda (_) (raise 'out))) symbol?)
        (check (locks path) => [0 0])))
    (test-case "a writer empties the file only once it has the lock"
      (with-path path
        (write-file-string path "kept")
        (let (owner (open-file-reader/lock path))
          (check-exception (open-file-writer/lock path .01) timeout-error?)
          (check (read-file-string path) => "kept")
          (let (waiter (spawn call-with-file-writer/lock path void))
            (Reader-close owner)
            (thread-join! waiter)))
        (check (read-file-string path) => "")))
    (test-case "temporary names"
      (let (folder (call-with-temporary-directory "jird"
                     (lambda (folder)
                       (write-file-string (path-expand "inside" folder) "")
                       folder)))
        (check (file-exists? folder) => #f))
      (check (make-temporary-file-name "a" suffix: ".txt") ? (cut string-suffix? ".txt" <>))
      (check-not-equal? (make-temporary-file-name "a") (make-temporary-file-name "a")))))
