;; The URLs of HTTP (RFC 3986).
;; For the library's own use.
(import :std/error (only-in :std/net/address/ip host-and-port) ../uri)
(export (struct-out url) parse-url resolve-url url->string same-origin? with-query)

;; `authority` is the host with the port, if one is given. `address` is what to connect to.
;; `user` is a list of a name and a password, or #f. `query` is "", or starts with its `?`.
(defstruct url (secure? authority address user path query) final: #t)

(def (url->string (place : url)) => :string
  (string-append (if place.secure? "https://" "http://") place.authority place.path place.query))

(def (same-origin? (a : url) (b : url))
  (and (eq? a.secure? b.secure?) (equal? a.address b.address)))

;; Gives the text before the first character that matches, and that from it on.
(def (split-at-char (text : :string) test)
  (let (at (or (string-index text test) (string-length text)))
    (values (substring text 0 at) (substring text at (string-length text)))))

(def (drop-chars text count) (substring text (min count (string-length text)) (string-length text)))

(def target-encoding
  (make-uri-encoding-table
   (string-append uri-unreserved-chars uri-gendelim-chars uri-subdelim-chars "%")))

;; Gives what precedes the query, and the query. The fragment is never sent.
(def (split-reference (text : :string))
  (when (string-index text (lambda (char) (or (char<? char #\space) (eq? char #\delete))))
    (raise-bad-argument url "a URL without a newline or other control character"))
  (let-values (((sent _) (split-at-char text #\#)))
    (split-at-char (uri-encode sent target-encoding) #\?)))

(def (without-dot-segments path)
  (let next ((segments (string-split (string-append (drop-chars path 1) "/") #\/)) (kept []))
    (match segments
      ([] (string-append "/" (string-join (reverse kept) #\/)))
      ([(and dots (or "." "..")) . more]
       (next (if (null? more) [""] more)
             (if (and (equal? dots "..") (pair? kept)) (cdr kept) kept)))
      ([segment . more] (next more (cons segment kept))))))

(def (parse-user text)
  (let-values (((name password) (split-at-char text #\:)))
    [(uri-decode name) (uri-decode (drop-chars password 1))]))

(def (parse-url (text : :string)) => url
  (let*-values (((front query) (split-reference text))
                ((secure?) (string-prefix-ci? "https://" front))
                ((server path) (split-at-char (drop-chars front (if secure? 8 7)) #\/))
                ((sign) (string-rindex server #\@))
                ((authority) (string-downcase (drop-chars server (if sign (+ sign 1) 0))))
                ((address) (host-and-port (if (or (string-suffix? "]" authority)
                                                  (not (string-index authority #\:)))
                                            (string-append authority (if secure? ":443" ":80"))
                                            authority))))
    (unless (and address (or secure? (string-prefix-ci? "http://" front)))
      (raise-bad-argument url "an http or https URL" text))
    (url secure? authority address (and sign (parse-user (substring server 0 sign)))
         (without-dot-segments path) query)))

;; Where a reference, such as that of a redirection, leads from `base`.
(def (resolve-url (base : url) (reference : :string)) => url
  (let*-values (((path query) (split-reference reference))
                ((first _) (split-at-char path #\/)))
    (def (beside path query)
      (url base.secure? base.authority base.address base.user (without-dot-segments path) query))
    (cond ((string-index first #\:) (parse-url reference))
          ((string-prefix? "//" path)
           (parse-url (string-append (if base.secure? "https:" "http:") reference)))
          ((string-prefix? "/" path) (beside path query))
          ((string-empty? path) (beside base.path (if (string-empty? query) base.query query)))
          (else (let (folder (substring base.path 0 (+ (string-rindex base.path #\/) 1)))
                  (beside (string-append folder path) query))))))

(def (with-query (place : url) fields) => url
  (if (pair? fields)
    (url place.secure? place.authority place.address place.user place.path
         (string-append place.query (if (string-empty? place.query) "?" "&")
                        (form-url-encode fields #f)))
    place))
