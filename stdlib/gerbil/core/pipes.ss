;; Ports in memory that one thread writes and another reads, and the timeouts of ports.
prelude: :gerbil/core/base
(import ./lists ./memory-ports ./ports ./scheduler)
(export open-string open-u8vector open-string-pipe open-u8vector-pipe
        input-port-timeout-set! output-port-timeout-set! %port-pair %port-loop)

(def (give-up) #f)

;; Sets a deadline for later reads. Then the thunk says whether to go on waiting.
(def (input-port-timeout-set! port timeout (thunk : :procedure := give-up))
  (%set-port-timeout! (%input-port port) (%deadline timeout) thunk))

;; Sets a deadline for later writes. Then the thunk says whether to go on waiting.
(def (output-port-timeout-set! port timeout (thunk : :procedure := give-up))
  (%set-port-timeout! (%output-port port) (%deadline timeout) thunk))

(def (direction-in given) (and (list? given) (pgetq direction: given)))

(def (facing direction input output)
  (case direction
    ((input) input)
    ((output) output)
    (else (%set-output-side! input output))))

;; `open-pipe` takes the settings, and gives an input port and the output port that feeds it.
(def (%port-loop open-pipe given)
  (let-values (((input output) (open-pipe given)))
    (facing (direction-in given) input output)))

;; The `init:` of each port is what the other reads first.
(def (%port-pair open-pipe first second)
  (let-values (((second-input first-output) (open-pipe first))
               ((first-input second-output) (open-pipe (or second '()))))
    (values (facing (direction-in first) first-input first-output)
            (facing (or (direction-in second)
                        (case (direction-in first) ((input) 'output) ((output) 'input) (else #f)))
                    second-input second-output))))

(def (joined input output)
  (%join-ports! input output)
  (values input output))

(def (string-pipe given) (joined (open-input-string) (open-output-string given)))
(def (u8vector-pipe given) (joined (open-input-u8vector) (open-output-u8vector given)))

;; A port of text, which reads back what is written to it.
(def (open-string (given '())) (%port-loop string-pipe given))

;; A port of bytes, which reads back what is written to it.
(def (open-u8vector (given '())) (%port-loop u8vector-pipe given))

;; Two ports of text, each of which reads what is written to the other.
(def (open-string-pipe (first '()) (second #f)) (%port-pair string-pipe first second))

;; Two ports of bytes, each of which reads what is written to the other.
(def (open-u8vector-pipe (first '()) (second #f)) (%port-pair u8vector-pipe first second))
