;; Maybe returns on interface methods, extension methods and views.
(import "lib/probe")
(export main)

(interface Key (teeth))
(defstruct Brass ())
(defmethod {teeth Brass} (lambda (self) 5))

(interface Keyring
  (fetch x) => (Maybe Key)
  (spare (x #f)) => (Maybe Key)
  (labelled as: (x #f)) => (Maybe Key)
  (size x) => (Maybe :fixnum))

(defstruct Ring ())
(defmethod {fetch Ring} (lambda (self x) x))
(defmethod {spare Ring} (lambda (self x) x))
(defmethod {labelled Ring} (lambda (self as: x) x))
(defmethod {size Ring} (lambda (self x) x))

(definterface-extension-method Keyring (first-of self keys) => (Maybe Key)
  (and (pair? keys) (car keys)))
(definterface-extension-method Keyring (fetch-teeth self x)
  (using (key (self.fetch x) :? Key)
    (and key (key.teeth))))

(def (as-key x) => (Maybe Key) x)
(def (cut-key (blank : Brass)) => (Maybe Key) blank)
(definline (as-key-inline (x : :t)) => (Maybe Key) x)

(def view (Key (Brass)))

;; What proc makes of false, a view, a raw key and a number.
(def (results proc)
  (map (lambda (x)
         (with-catch
          (lambda (e) (if (interface-cast-error? e) 'cast-error 'other-error))
          (lambda ()
            (let (r (proc x))
              (cond ((not r) #f) ((eq? r view) 'same) ((Key? r) 'view) (else 'raw))))))
       (list #f view (Brass) 12)))

(def (main . args)
  (def ring (Keyring (Ring)))
  (show "procedure" (results as-key))
  (show "inline" (results (lambda (x) (as-key-inline x))))
  (show "body of a known raw class" (Key? (opaque (cut-key (Brass)))))
  (show "checked" (results (lambda (x) (Keyring-fetch (Ring) x))))
  (show "unchecked" (results (lambda (x) (&Keyring-fetch ring x))))
  (show "checked value" (results (lambda (x) ((opaque Keyring-fetch) ring x))))
  (show "unchecked value" (results (lambda (x) ((opaque &Keyring-fetch) ring x))))
  (show "dotted, trusted" (using (r ring :- Keyring) (results (lambda (x) (r.fetch x)))))
  (show "optional" (results (lambda (x) (&Keyring-spare ring x))))
  (show "keyword" (results (lambda (x) (Keyring-labelled ring as: x))))
  (show "keyword value" (results (lambda (x) ((opaque &Keyring-labelled) ring as: x))))
  (show "arguments omitted" (list (Keyring-spare ring) (&Keyring-labelled ring)))
  (show "extension" (results (lambda (x) (Keyring-first-of (Ring) (list x)))))
  (show "extension, unchecked" (results (lambda (x) (&Keyring-first-of ring (list x)))))
  (show "extension calls a method" (using (r ring : Keyring) (list (r.fetch-teeth (Brass)) (r.fetch-teeth #f))))
  (show "class result" (list (Keyring-size ring 3) (&Keyring-size ring #f)))
  (show "class result, bad value" (&Keyring-size ring 'many))
  (show "a plain method call has no contract" {size (Ring) 'many}))
