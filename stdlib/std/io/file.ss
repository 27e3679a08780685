;; Files as a Reader or a Writer, without a buffer. Each is a Seeker too. Those opened with `/lock`
;; hold an advisory lock until they are closed.
(import (only-in :jird/gerbil %os-read %os-write)
        :std/os/device :std/os/fcntl :std/os/file :std/os/flock ./interface ./buffers/items)
(export (struct-out FileIO InputFileIO OutputFileIO InputOutputFileIO)
        default-file-reader-flags default-file-writer-flags
        open-file-reader open-file-reader/lock call-with-file-reader call-with-file-reader/lock
        open-file-writer open-file-writer/lock call-with-file-writer call-with-file-writer/lock)

(defstruct FileIO ((dev : FileDevice)))
(defclass (InputFileIO FileIO) ())
(defclass (OutputFileIO FileIO) ())
(defclass (InputOutputFileIO InputFileIO OutputFileIO) ())

(defmethod {close FileIO} (lambda (self) (device-close self.dev)))
(defmethod {seek FileIO} (lambda (self position from) (file-device-seek self.dev position from)))

(defmethod {read InputFileIO}
  (lambda (self bytes start end need)
    (def (read-some at)
      (device-call 'read self.dev DIRECTION-IN #f (cut %os-read <> bytes at end)))
    (read-at-least start end need read-some)))

(defmethod {write OutputFileIO}
  (lambda (self bytes start end)
    (def (write-some at)
      (device-call 'write self.dev DIRECTION-OUT #f (cut %os-write <> bytes at end)))
    (write-fully start end write-some)))

(defrule (define-openers (open open/lock) Class direction default-op)
  (begin
    (export open open/lock)
    ;; Opens a file with the flags and the mode of open(2).
    (def (open (path : :string) (flags : :fixnum) (mode : :fixnum)) => Class
      (Class dev: (open-file-device path flags mode)))
    ;; Opens a file with the flags and the mode of open(2), and waits for a lock on it.
    (def (open/lock (path : :string) (flags : :fixnum) (mode : :fixnum) (timeout #f)
                    op: (op : :fixnum := default-op))
      => Class
      (Class dev: (open-file/lock path op timeout direction: direction flags: flags mode: mode)))))

(define-openers (open-input-file-io open-input-file-io/lock) InputFileIO DIRECTION-IN LOCK_SH)
(define-openers (open-output-file-io open-output-file-io/lock) OutputFileIO DIRECTION-OUT LOCK_EX)
(define-openers (open-input-output-file-io open-input-output-file-io/lock)
  InputOutputFileIO DIRECTION-INOUT LOCK_EX)

;; Not O_NOATIME, which only the owner of a file may ask for.
(def default-file-reader-flags 0)
;; By default a writer makes its file, or empties it.
(def default-file-writer-flags (fxior O_CREAT O_TRUNC))

(def (for-writing flags) (if (fx= (fxand flags O_ACCMODE) O_RDWR) flags (fxior flags O_WRONLY)))

;; A Reader on a file.
(def (open-file-reader (path : :string) flags: (flags : :fixnum := default-file-reader-flags))
  => Reader
  (Reader (open-input-file-io path flags 0)))

;; As `open-file-reader`, with an advisory lock until it is closed.
(def (open-file-reader/lock (path : :string) (timeout #f) op: (op : :fixnum := LOCK_SH)
                            flags: (flags : :fixnum := default-file-reader-flags))
  => Reader
  (Reader (open-input-file-io/lock path flags 0 timeout op: op)))

;; A Writer on a file. The mode is that of a file that it makes.
(def (open-file-writer (path : :string) flags: (flags : :fixnum := default-file-writer-flags)
                       mode: (mode : :fixnum := #o644))
  => Writer
  (Writer (open-output-file-io path (for-writing flags) mode)))

;; As `open-file-writer`, with an advisory lock until it is closed.
(def (open-file-writer/lock (path : :string) (timeout #f) op: (op : :fixnum := LOCK_EX)
                            flags: (flags : :fixnum := default-file-writer-flags)
                            mode: (mode : :fixnum := #o644))
  => Writer
  (Writer (open-output-file-io/lock path (for-writing flags) mode timeout op: op)))

;; Each takes the path, a procedure, and what else the opener takes.
(defrule (define-callers (name open) ...)
  (begin
    (def (name (path : :string) (f : :procedure) . options)
      (let (file (apply open path options))
        (unwind-protect (f file) (Closer-close file))))
    ...))

;; Opens the file with the options, calls `f` on it, and closes it however that is left.
(define-callers (call-with-file-reader open-file-reader)
                (call-with-file-reader/lock open-file-reader/lock)
                (call-with-file-writer open-file-writer)
                (call-with-file-writer/lock open-file-writer/lock))
