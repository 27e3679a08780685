;; The timeouts, limits and buffer sizes of all the servers in the program.
;; For the library's own use.
(import ../http/reading)
(export #t)

(def request-limits (limits 8192 256 (expt 2 20)))

(def (positive-fixnum? value) (and (fixnum? value) (fx> value 0)))
(def (seconds-or-false? value) (or (not value) (and (real? value) (>= value 0))))

(defrule (define-setting get set initial valid?)
  (begin (def value initial)
         (def (get) value)
         (def (set (new :~ valid?)) (set! value new))))

;; Sets the seconds in which the head of a request, and then its body, must come. #f is no limit.
(define-setting request-timeout set-httpd-request-timeout! 60 seconds-or-false?)
;; Sets the seconds that each write of a response may wait. #f is no limit.
(define-setting response-timeout set-httpd-response-timeout! 120 seconds-or-false?)
;; Sets the most bytes that a connection reads ahead.
(define-setting input-buffer-size set-httpd-input-buffer-size! 32768 positive-fixnum?)
;; Sets the most bytes that a connection holds back before it sends them.
(define-setting output-buffer-size set-httpd-output-buffer-size! 32768 positive-fixnum?)

;; Limits the bytes in one line of a request.
(def (set-httpd-max-token-length! (size :~ positive-fixnum?))
  (limits-line-set! request-limits size))

;; Limits the headers of a request.
(def (set-httpd-max-request-headers! (count :~ nonnegative-fixnum?))
  (limits-headers-set! request-limits count))

;; Limits the bytes in the body of a request.
(def (set-httpd-max-request-body-length! (size :~ nonnegative-fixnum?))
  (limits-body-set! request-limits size))
