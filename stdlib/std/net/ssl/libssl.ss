;; Contexts, which hold the settings that connections share, and certificates.
(require jird-openssl)
(import (only-in :jird/gerbil %tls-version %tls-client-context %tls-server-context %tls-common-name)
        :std/error ./error)
(export TLS1_VERSION TLS1_1_VERSION TLS1_2_VERSION TLS1_3_VERSION SSL_CTX? make-client-ssl-context
        make-insecure-client-ssl-context make-server-ssl-context default-client-ssl-context
        insecure-client-ssl-context X509_get_subject_name)

;; TLS 1.0, as the least version of a context.
(def TLS1_VERSION (%tls-version 0))
;; TLS 1.1, as the least version of a context.
(def TLS1_1_VERSION (%tls-version 1))
;; TLS 1.2, as the least version of a context.
(def TLS1_2_VERSION (%tls-version 2))
;; TLS 1.3, as the least version of a context.
(def TLS1_3_VERSION (%tls-version 3))

;; Whether it is a context.
(def (SSL_CTX? v) => :boolean (and (foreign? v) (memq 'SSL_CTX* (foreign-tags v)) #t))

(def (checked context . paths)
  (if (string? context)
    (raise/context
     (SSLError (string-append "cannot set up TLS: " context) irritants: (filter string? paths)))
    context))

;; Trusts the system's root certificates, or else only those in the PEM file `ca-file:`.
(def (make-client-ssl-context (least-version : :fixnum := TLS1_2_VERSION)
                              ca-file: (ca-file :? :string := #f))
  (checked (%tls-client-context least-version (if ca-file (path-expand ca-file) #t)) ca-file))

;; Verifies nothing, so that anyone on the way can pose as the server.
(def (make-insecure-client-ssl-context) (checked (%tls-client-context TLS1_VERSION #f)))

;; The first file has the server's certificate, and then those that lead to a root.
(def (make-server-ssl-context (chain : :string) (key : :string)
                              (least-version : :fixnum := TLS1_2_VERSION))
  (checked (%tls-server-context least-version (path-expand chain) (path-expand key)) chain key))

(def default-context (delay (make-client-ssl-context)))
(def insecure-context (delay (make-insecure-client-ssl-context)))

;; The shared context that verifies against the system's roots.
(def (default-client-ssl-context) (force default-context))

;; The shared context that verifies nothing.
(def (insecure-client-ssl-context) (force insecure-context))

;; The common name, or #f.
(def (X509_get_subject_name (certificate : :foreign)) (%tls-common-name certificate))
