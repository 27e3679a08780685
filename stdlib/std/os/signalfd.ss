;; Linux's devices from which blocked signals are read.
(import (only-in :jird/gerbil %signal-queue %os-read) ./device ./error ./fd)
(export signalfd signalfd? signalfd-reset! signalfd-read make-signalfd-siginfo)

;; A device from which these signals are read, while they are blocked.
(def (signalfd (signals : :u8vector)) => OSDevice
  (fdopen (check-os-error (%signal-queue -1 signals) (signalfd)) 'in 'signalfd))

;; Whether `signalfd` has made it.
(def (signalfd? object) => :boolean (fd-type? object 'signalfd))

;; Gives the device another set of signals.
(def (signalfd-reset! (dev :~ signalfd?) (signals : :u8vector))
  (device-port 'signalfd-reset! dev)
  (check-os-error (%signal-queue (fd-e dev) signals) (signalfd-reset! dev)))

;; Room for what `signalfd-read` gives.
;;
;; The size and the offsets are those of signalfd(2).
(def (make-signalfd-siginfo) => :u8vector (make-u8vector 128 0))

;; Waits for a signal, and gives `info` with what is known of it.
(def (signalfd-read (dev :~ signalfd?) (info : :u8vector := (make-signalfd-siginfo))) => :u8vector
  (while (would-block? (device-try 'signalfd-read dev DIRECTION-IN (cut %os-read <> info 0 128)))
    (device-await 'signalfd-read dev DIRECTION-IN +inf.0))
  info)

(def (field-at info offset size signed?)
  (let (bits (foldr (lambda (byte rest) (+ byte (* 256 rest))) 0
                    (u8vector->list (subu8vector info offset (+ offset size)))))
    (if (and signed? (bit-set? (- (* 8 size) 1) bits)) (- bits (expt 256 size)) bits)))

(defrule (export-fields (name offset size signed?) ...)
  (begin (export name ...) (def (name (info : :u8vector)) (field-at info offset size signed?)) ...))

;; That field of what `signalfd-read` gives, as signalfd(2) describes it.
(export-fields
 (signalfd-siginfo-signo 0 4 #f) (signalfd-siginfo-errno 4 4 #t) (signalfd-siginfo-code 8 4 #t)
 (signalfd-siginfo-pid 12 4 #f) (signalfd-siginfo-uid 16 4 #f) (signalfd-siginfo-fd 20 4 #t)
 (signalfd-siginfo-tid 24 4 #f) (signalfd-siginfo-band 28 4 #f) (signalfd-siginfo-overrun 32 4 #f)
 (signalfd-siginfo-trapno 36 4 #f) (signalfd-siginfo-status 40 4 #t) (signalfd-siginfo-int 44 4 #t)
 (signalfd-siginfo-ptr 48 8 #f) (signalfd-siginfo-utime 56 8 #f) (signalfd-siginfo-stime 64 8 #f)
 (signalfd-siginfo-addr 72 8 #f))
