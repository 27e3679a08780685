;; Sending and blocking signals.
(import (only-in :jird/gerbil %signal-constant %send-signal %make-signal-set %change-signal-set!
                 %mask-signals!)
        ./constants ./error)
(export kill sigprocmask make_sigset sigemptyset sigfillset sigaddset sigdelset sigismember)

(defrule (export-signals name ...)
  ;; The number of this signal.
  (begin (export name ...) (def name (: (%signal-constant 'name) :fixnum)) ...))

(export-signals
 SIGHUP SIGINT SIGQUIT SIGILL SIGTRAP SIGABRT SIGBUS SIGFPE SIGKILL SIGUSR1 SIGSEGV SIGUSR2
 SIGPIPE SIGALRM SIGTERM SIGCHLD SIGCONT SIGSTOP SIGTSTP SIGTTIN SIGTTOU SIGURG SIGXCPU SIGXFSZ
 SIGVTALRM SIGPROF SIGWINCH SIGIO SIGSYS SIGMAX SIG_BLOCK SIG_UNBLOCK SIG_SETMASK)
(cond-expand (linux (export-constants SIGIOT SIGPOLL SIGPWR SIGRTMAX SIGRTMIN SIGSTKFLT)) (else))

;; Sends a signal to a process.
(def (kill (pid : :fixnum) (signal : :fixnum)) => :fixnum
  (check-os-error (%send-signal pid signal) (kill pid signal)))

;; Blocks or unblocks signals. Either set may be #f. The second gets the mask that was in force.
(def (sigprocmask (how : :fixnum) (set :? :u8vector) (previous :? :u8vector)) => :fixnum
  (check-os-error (%mask-signals! how set previous) (sigprocmask how)))

;; An empty set of signals.
(def (make_sigset) => :u8vector (%make-signal-set #f))

;; Takes every signal out of the set, and gives 0.
(def (sigemptyset (set : :u8vector)) (bytevector-copy! set 0 (%make-signal-set #f)) 0)
;; Puts every signal in the set, and gives 0.
(def (sigfillset (set : :u8vector)) (bytevector-copy! set 0 (%make-signal-set #t)) 0)

(def (change! set signal how) (max -1 (%change-signal-set! set signal how)))

;; Puts a signal in the set. Gives 0, or -1 for a number that is no signal.
(def (sigaddset (set : :u8vector) (signal : :fixnum)) (change! set signal #t))
;; Takes a signal out of the set. Gives 0, or -1 for a number that is no signal.
(def (sigdelset (set : :u8vector) (signal : :fixnum)) (change! set signal #f))
;; Gives 1 if the set has the signal, 0 if not, and -1 for a number that is no signal.
(def (sigismember (set : :u8vector) (signal : :fixnum)) (change! set signal 'ask))
