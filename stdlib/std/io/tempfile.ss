;; Temporary files and directories, which are deleted afterwards.
(import :std/os/fcntl :std/os/temporaries ./interface ./file)
(export (import: :std/os/temporaries) call-with-temporary-file)

;; `f` gets a new file, which is a Reader, a Writer and a Seeker.
(def (call-with-temporary-file (prefix : :string) (f : :procedure) suffix: (suffix "")
                               flags: (flags (fxior O_RDWR O_CREAT O_EXCL)))
  (call-with-temporary-file-name prefix
    (lambda (path)
      (let (file (open-input-output-file-io path flags #o600))
        (unwind-protect (f file) (Closer-close file))))
    suffix: suffix))
