;; Multiplexers, which find the handler for a host and a path.
;; For the library's own use.
(import :std/error)
(export (interface-out Mux) make-default-http-mux make-recursive-http-mux make-static-http-mux
        make-recursive-static-http-mux make-custom-http-mux)

;; What finds the handler of a request.
(interface Mux
  (put-handler! (host :? :string) (path : :string) (handler : :procedure))
  (get-handler (host :? :string) (path : :string)) => :t)

(defstruct http-mux ((get : :procedure) (put : :procedure)) final: #t)

(defmethod {get-handler http-mux} (lambda (self host path) (self.get host path)))
(defmethod {put-handler! http-mux} (lambda (self host path handler) (self.put host path handler)))

;; `get` takes a host and a path, and `put` a handler too.
(def (make-custom-http-mux (get : :procedure) (put : :procedure := void)) (http-mux get put))

;; Tries "/a/b", "/a" and "". So "/" stands only for itself.
(def (find-nearest table path)
  (or (hash-get table path)
      (alet (slash (string-rindex path #\/)) (find-nearest table (substring path 0 slash)))))

(def (table-mux (table :~ hash-table?) look-up (default :? :procedure) static?)
  (http-mux (lambda (host path) (or (look-up table path) default))
            (lambda (host path handler)
              (when static? (raise-context-error put-handler! "a static mux takes no handler" path))
              (hash-put! table path handler))))

;; A Mux in which a handler serves exactly its path.
(def (make-default-http-mux (default #f)) (table-mux (make-hash-table) hash-get default #f))

;; A Mux in which a handler also serves what lies under its path.
(def (make-recursive-http-mux (default #f)) (table-mux (make-hash-table) find-nearest default #f))

;; A Mux on a fixed table from paths to handlers.
(def (make-static-http-mux table (default #f)) (table-mux table hash-get default #t))

;; As `make-static-http-mux`, where a handler also serves what lies under its path.
(def (make-recursive-static-http-mux table (default #f)) (table-mux table find-nearest default #t))
