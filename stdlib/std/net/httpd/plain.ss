;; All of :std/net/httpd but TLS, so that a program needs no OpenSSL.
(import :std/error ./connection ./file ./logger ./mux ./request ./response ./server ./settings
        ./status)
(export start-http-server! stop-http-server! current-http-server http-register-handler
        http-server-addresses (import: ./file ./logger ./mux)
        (except-out (import: ./status) status-text) condition-handler
        http-request http-request? http-request-method http-request-url http-request-path
        http-request-params http-request-proto http-request-client http-request-headers
        http-request-body http-request-timeout-set!
        http-response? http-response-write http-response-begin http-response-chunk http-response-end
        http-response-force-output http-response-timeout-set! http-response-upgrade!
        http-response-write-condition
        set-httpd-request-timeout! set-httpd-response-timeout! set-httpd-max-request-headers!
        set-httpd-max-token-length! set-httpd-max-request-body-length!
        set-httpd-input-buffer-size! set-httpd-output-buffer-size!)

(define-starter start-http-server!
  (lambda _ (raise-context-error start-http-server! "for TLS, import :std/net/httpd")))
