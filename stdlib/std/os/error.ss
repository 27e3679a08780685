;; Errors of the operating system. A status is the result of a system call, or its errno negated.
(import (rename-in (only-in :jird/gerbil %os-describe-error raise) (raise raise-for-good))
        :std/error ./constants)
(export (struct-out OSError) os-error? (rename: OSError-errno os-error-errno) strerror
        raise-os-error fail-with-errno check-os-error do-retry-nonblock do-syscall with-error
        check-ptr foreign-allocation-error?)

(export-constants
 E2BIG EACCES EADDRINUSE EADDRNOTAVAIL EAFNOSUPPORT EAGAIN EBADF EBUSY ECHILD ECONNABORTED
 ECONNREFUSED ECONNRESET EDOM EEXIST EFAULT EFBIG EHOSTUNREACH EINPROGRESS EINTR EINVAL EIO EISDIR
 EMFILE EMLINK EMSGSIZE ENETDOWN ENETUNREACH ENFILE ENODEV ENOENT ENOEXEC ENOMEM ENOSPC ENOTBLK
 ENOTCONN ENOTDIR ENOTTY ENXIO EPERM EPIPE ERANGE EROFS ESPIPE ESRCH ETIMEDOUT ETXTBSY EWOULDBLOCK
 EXDEV)

(deferror-class OSError (errno) os-error?)
(deferror-class AllocationError () foreign-allocation-error?)

;; The system's text for an errno.
(def (strerror (errno : :fixnum)) => :string (%os-describe-error errno))

;; Takes an errno of either sign, and the constructor of OSError or of a subclass.
(def (fail-with-errno where (errno : :fixnum) irritants (make make-OSError))
  (let (failure (make (strerror (fxabs errno)) where: where irritants: irritants))
    (set! (OSError-errno failure) (fxabs errno))
    (raise-for-good failure)))

;; Raises an `OSError`. `where` is not evaluated.
(defrule (raise-os-error where errno irritant ...)
  (fail-with-errno (exception-context where) errno ['where irritant ...]))

;; Gives a status that is not negative. The second operand names the call for the error.
(defrules check-os-error ()
  ((_ call (name argument ...))
   (let (status call)
     (if (fxnegative? status) (raise-os-error name status argument ...) status)))
  ((recur (name argument ...)) (recur (name argument ...) (name))))

;; Calls again after EINTR, and gives a negative status only for the errors that are listed.
(defrule (do-syscall (name argument ...) errno ...)
  (retrying (name argument ...) (name) values errno ...))

;; As `do-syscall`, with #f for the errors that are listed.
(defrule (do-retry-nonblock call described errno ...) (retrying call described false errno ...))

(defrule (retrying call described excused errno ...)
  (let again ()
    (let (status call)
      (cond ((fx= (fx- status) EINTR) (again))
            ((or (fx= (fx- status) errno) ...) (excused status))
            (else (check-os-error status described))))))

;; Cleans up if the body raises.
(defrule (with-error cleanup body ...)
  (try body ... (catch (raised) cleanup (raise raised))))

;; The result of the call, or an `AllocationError` if that is #f.
(defrule (check-ptr (make argument ...))
  (or (make argument ...)
      (raise/context (AllocationError "error allocating memory" irritants: ['make]) where: make)))
