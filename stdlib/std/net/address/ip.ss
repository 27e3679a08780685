;; IP addresses, which are u8vectors of 4 or 16 bytes, and pairs of a host and a port. Where a name
;; lacks `string`, it takes the numeric text of an address too.
;; For the library's own use.
(import (only-in :jird/gerbil %os-parse-ip %os-format-ip) :std/error)
(export ip-address? ip-address ip-address->string inet-address? inet-address inet-address-string?
        string->inet-address resolved-address? host-and-port port-number?
        inaddr-any4 inaddr-any6 localhost4 localhost6)

(def inaddr-any4 #u8(0 0 0 0))
(def localhost4 #u8(127 0 0 1))
(def inaddr-any6 #u8(0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 0))
(def localhost6 #u8(0 0 0 0 0 0 0 0 0 0 0 0 0 0 0 1))

;; The bytes, if they are of one of these sizes.
(def (as-ip v sizes)
  (let (bytes (if (string? v) (%os-parse-ip v) v))
    (and (u8vector? bytes) (memq (u8vector-length bytes) sizes) bytes)))

;; Whether it is 4 or 16 bytes, or the text of such an address.
(def (ip-address? v) => :boolean (and (as-ip v '(4 16)) #t))

;; The bytes of an IP address, which is given as those or as text.
(def (ip-address v) => :u8vector
  (or (as-ip v '(4 16)) (raise-bad-argument ip-address "an IP address" v)))

;; The usual text of an IP address.
(def (ip-address->string v) => :string (%os-format-ip (ip-address v)))

(defrule (define-version (ip ip? ip-string? string->ip ip->string) size description)
  (begin
    (export ip ip? ip-string? string->ip ip->string)
    ;; Whether it is an address of this version, as bytes or as text.
    (def (ip? v) => :boolean (and (as-ip v '(size)) #t))
    ;; Whether it is the text of an address of this version.
    (def (ip-string? v) => :boolean (and (string? v) (ip? v)))
    ;; The bytes of such an address, which is given as those or as text.
    (def (ip v) => :u8vector (or (as-ip v '(size)) (raise-bad-argument ip description v)))
    ;; The bytes of an address of this version.
    (def (string->ip (text : :string)) => :u8vector (ip text))
    ;; The usual text of an address of this version.
    (def (ip->string v) => :string (%os-format-ip (ip v)))))

(define-version (ip4-address ip4-address? ip4-address-string? string->ip4-address
                 ip4-address->string)
  4 "an IPv4 address")
(define-version (ip6-address ip6-address? ip6-address-string? string->ip6-address
                 ip6-address->string)
  16 "an IPv6 address")

(def (port-number? v) (and (fixnum? v) (fx<= 0 v 65535)))

(def (all-chars? test? text) (andmap test? (string->list text)))
(def (digit? c) (char<=? #\0 c #\9))

(def (host-name? v)
  (and (string? v)
       (fx<= 1 (string-length v) 254)
       (all-chars? (lambda (c) (or (digit? c) (char<=? #\a c #\z) (char<=? #\A c #\Z)
                                   (memq c '(#\. #\- #\_))))
                   v)))

;; The port follows the last colon, so the brackets round an IPv6 address may be left out.
(def (split text)
  (alet* ((colon (string-rindex text #\:))
          (port (substring text (fx+ colon 1) (string-length text)))
          (_ (and (fx<= (string-length port) 5) (all-chars? digit? port))))
    (cons (if (and (string-prefix? "[" text) (eq? (string-ref text (fx- colon 1)) #\]))
            (substring text 1 (fx- colon 1))
            (substring text 0 colon))
          (string->number port))))

;; A pair of an IP address or a name, and a port. Takes such a pair or "host:port", or gives #f.
(def (host-and-port v)
  (match (if (string? v) (split v) v)
    ([host :: (? port-number? port)]
     (alet (host (or (as-ip host '(4 16)) (and (host-name? host) host)))
       (cons host port)))
    (else #f)))

;; Whether it is a pair of a host and a port.
(def (inet-address? v) => :boolean (and (pair? v) (host-and-port v) #t))
;; Whether it is a string of the form "host:port".
(def (inet-address-string? v) => :boolean (and (string? v) (host-and-port v) #t))

;; Whether it is a pair of the bytes of an IP address, and a port.
(def (resolved-address? v) => :boolean (and (inet-address? v) (u8vector? (car v))))

;; The pair of a host and a port, from such a pair or from "host:port". A host's name stays as it
;; is.
(def (inet-address v) => :pair
  (or (host-and-port v) (raise-bad-argument inet-address "a host and a port" v)))

;; As `inet-address`, for "host:port".
(def (string->inet-address (text : :string)) => :pair (inet-address text))
