;; Descriptors that do not block. A call that would gives a negative status, and a thread that waits
;; for a device holds up no other. The collector closes a device that the program has dropped.
(import (rename-in (only-in :jird/gerbil %os-own %os-read %os-write %os-close raise)
                   (raise raise-for-good))
        (only-in :gerbil/core/scheduler %await-port) :std/error :std/time/timeout ./error)
(export (struct-out OSDevice) DIRECTION-IN DIRECTION-OUT DIRECTION-INOUT direction-bits
        make-device device-closed? device-close with-error-device-close device-read device-write
        device-wait-input! device-wait-output! device-call device-try device-await device-port
        device-status device-await/raise device-deadline would-block?
        (rename: close-descriptor __close-fd))

(def DIRECTION-IN 1)
(def DIRECTION-OUT 2)
(def DIRECTION-INOUT 3)

;; A descriptor that does not block.
;;
;; The port `raw` owns the descriptor. `dir` has the directions that are still open.
(defstruct OSDevice ((raw : :port) (fd : :fixnum) (dir : :fixnum) type) print: (type fd))

;; The DIRECTION that `in`, `out` or `inout` stands for. A DIRECTION stays as it is.
(def (direction-bits direction) => :fixnum
  (case direction
    ((in 1) DIRECTION-IN)
    ((out 2) DIRECTION-OUT)
    ((inout 3) DIRECTION-INOUT)
    (else (raise-bad-argument direction "in, out or inout" direction))))

;; `make` is the constructor of OSDevice or of a subclass, which takes `more` too.
(defrule (make-device make descriptor direction type more ...)
  (let ((fd descriptor) (bits (direction-bits direction)) (name type))
    (make (%os-own fd (object->string name)) fd bits name more ...)))

;; Whether it has no direction left.
(def (device-closed? (dev : OSDevice)) => :boolean (fx= dev.dir 0))

;; The descriptor is closed with the last direction, and then its waiters wake.
(def (device-close (dev : OSDevice) (direction DIRECTION-INOUT)) => :void
  (set! dev.dir (fxand dev.dir (fxnot (direction-bits direction))))
  (when (fx= dev.dir 0) (close-port dev.raw)))

;; Closes the device if the body raises.
(defrule (with-error-device-close dev body ...) (with-error (device-close dev) body ...))

;; Closes a descriptor that nothing owns.
(def (close-descriptor (fd : :fixnum)) => :fixnum (check-os-error (%os-close fd) (close fd)))

;; What a primitive takes for a device that is open in one of these directions.
(def (device-port who (dev : OSDevice) (directions : :fixnum := DIRECTION-INOUT)) => :port
  (if (fx= (fxand dev.dir directions) 0)
    (raise-for-good
     (Closed (cond ((fx= dev.dir 0) "the device is closed")
                   ((fx= directions DIRECTION-IN) "the device is not open for input")
                   (else "the device is not open for output"))
             where: who irritants: [dev]))
    dev.raw))

;; Whether a status is minus EAGAIN.
(def (would-block? result) (eq? result (fx- EAGAIN)))

;; Applies `call` to the port. It raises for any negative status but that of `would-block?`.
(def (device-try who dev directions (call : :procedure))
  (let (result (call (device-port who dev directions)))
    (when (and (fixnum? result) (fx< result 0) (not (would-block? result)))
      (device-port who dev directions)
      (fail-with-errno who result [dev]))
    result))

;; As `device-try`, for a call that gives nothing but a status.
(def (device-status who dev directions call) => :fixnum
  (: (device-try who dev directions call) :fixnum))

;; A timeout as a time in seconds.
(def (device-deadline timeout) => :flonum (: (timeout->abs-timeout timeout +inf.0) :flonum))

;; Waits until the device is ready in a direction. Gives #f if the deadline comes first.
(def (device-await who dev (direction : :fixnum) (deadline : :flonum))
  (%await-port (device-port who dev direction) (fx= direction DIRECTION-OUT) deadline))

;; As `device-await`, but raises a `Timeout` at the deadline, and otherwise gives that back.
(def (device-await/raise who dev direction deadline)
  (if (device-await who dev direction deadline)
    deadline
    (raise-for-good (Timeout "timed out" where: who irritants: [dev]))))

;; Waits until it has input. Gives #f if the timeout passes first.
(def (device-wait-input! dev (timeout #f))
  (device-await 'device-wait-input! dev DIRECTION-IN (device-deadline timeout)))

;; Waits until it takes output. Gives #f if the timeout passes first.
(def (device-wait-output! dev (timeout #f))
  (device-await 'device-wait-output! dev DIRECTION-OUT (device-deadline timeout)))

;; As `device-try`, but it waits and tries again while the call would block.
(def (device-call who dev direction timeout (call : :procedure))
  (let again ((deadline #f))
    (let (result (device-try who dev direction call))
      (if (would-block? result)
        (again (device-await/raise who dev direction (or deadline (device-deadline timeout))))
        result))))

;; Reads into a range, and gives how much, or a negative status if it would block.
(def (device-read dev bytes start end) => :fixnum
  (device-status 'read dev DIRECTION-IN (cut %os-read <> bytes start end)))

;; Writes from a range, and gives how much, or a negative status if it would block.
(def (device-write dev bytes start end) => :fixnum
  (device-status 'write dev DIRECTION-OUT (cut %os-write <> bytes start end)))
