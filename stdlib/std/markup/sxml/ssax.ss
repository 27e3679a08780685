;; Reads XML as SXML. Comments, the DOCTYPE and text that is only white space are dropped.
(import :std/error (only-in :std/misc/string string-subst string-trim-prefix) ./scanner)
(export read-xml)

(def max-size (* 256 1024 1024))
(def max-depth 4096)
;; A URI is copied into each name that it qualifies.
(def max-uri-size 1024)

(def (text-of source)
  (cond ((string? source) source)
        ((u8vector? source) (bytes->string source))
        ((input-port? source)
         (let (text (read-string (+ max-size 1) source)) (if (string? text) text "")))
        (else (raise-bad-argument read-xml "a string, a u8vector or an input port" source))))

(def (with-plain-line-endings text)
  (if (string-index text #\return) (string-subst (string-subst text "\r\n" "\n") "\r" "\n") text))

;; Each as (prefix uri). An entry is a URI and a prefix, or a prefix as a symbol and a URI.
(def (chosen-prefixes namespaces)
  (map (lambda (entry)
         (if (symbol? (car entry))
           [(car entry) (cdr entry)]
           [(make-symbol (cdr entry)) (car entry)]))
       (if (hash-table? namespaces) (hash->list namespaces) namespaces)))

;; The prefix that an attribute declares, which is "" for the default namespace, or #f.
(def (declared-prefix name)
  (cond ((string=? name "xmlns") "")
        (else (and (string-prefix? "xmlns:" name) (string-copy name 6)))))

(def (parse s chosen)
  ;; For each prefix, what its names start with under each open declaration, the innermost first.
  (def scopes (hash ("" [""]) ("xml" ["xml:"])))
  ;; For each attribute's name, the latest list of attributes that had it.
  (def owners (make-hash-table-eq))

  (def (declare! prefix uri)
    (when (> (string-length uri) max-uri-size) (reject s "the name of a namespace is too long"))
    (let* ((entry (find (lambda (entry) (equal? (cadr entry) uri)) chosen))
           (start (if (string-empty? uri) "" (as-string (if entry (car entry) uri) ":"))))
      (hash-update! scopes prefix (cut cons start <>) [])))

  (def (qualified name default?)
    (let (colon (string-index name #\:))
      (if (or colon default?)
        (match (hash-get scopes (substring name 0 (or colon 0)))
          ([start . _]
           (string->symbol (string-append start (string-copy name (+ (or colon -1) 1)))))
          (else (reject s "a prefix that is not declared" name)))
        (string->symbol name))))

  ;; As pairs of strings, the latest first.
  (def (take-attributes found)
    (let (spaced? (skip-space s))
      (cond ((accept s ">") (values found #f))
            ((accept s "/>") (values found #t))
            ((not spaced?) (reject s "expected white space, > or />"))
            (else (let (name (take-name s))
                    (skip-space s)
                    (expect s "=")
                    (skip-space s)
                    (take-attributes (cons (cons name (take-quoted s)) found)))))))

  (def (attribute-list written)
    (def (add entry attributes)
      (let (name (qualified (car entry) #f))
        (when (eq? (hash-get owners name) written) (reject s "a duplicate attribute" name))
        (hash-put! owners name written)
        (cons [name (cdr entry)] attributes)))
    (foldl add [] (remove (lambda (entry) (declared-prefix (car entry))) written)))

  (def (for-each-declaration visit written)
    (for-each (lambda (entry)
                (alet (prefix (declared-prefix (car entry))) (visit prefix (cdr entry))))
              written))

  (def (take-element depth)
    (when (> depth max-depth) (reject s "elements nest deeper than 4096 levels"))
    (let* ((tag (take-name s)) ((values written empty?) (take-attributes [])))
      (for-each-declaration declare! written)
      (let* ((name (qualified tag #t))
             (attributes (attribute-list written))
             (children (if empty? [] (take-children tag depth))))
        (for-each-declaration (lambda (prefix _) (hash-update! scopes prefix cdr)) written)
        (if (null? attributes) [name . children] [name ['@ . attributes] . children]))))

  (def (take-instruction)
    (let (target (string->symbol (take-name s)))
      (skip-space s)
      ['*PI* target (take-until s "?>")]))

  (def (with-text parts nodes)
    (if (ormap (lambda (part) (string-index part (cut char>? <> #\space))) parts)
      (cons (if (null? (cdr parts)) (car parts) (string-concatenate (reverse! parts))) nodes)
      nodes))

  (def (take-children tag depth)
    (let next ((nodes []) (parts []))
      (let (parts (take-text s #f parts))
        (cond ((accept s "</")
               (unless (and (accept s tag) (begin (skip-space s) (accept s ">")))
                 (reject s (string-append "expected </" tag ">")))
               (reverse! (with-text parts nodes)))
              ((accept s "<![CDATA[") (next nodes (cons (take-until s "]]>") parts)))
              ((accept s "<!--") (take-until s "-->") (next nodes parts))
              ((accept s "<?") (next (cons (take-instruction) (with-text parts nodes)) []))
              ((accept s "<") (next (cons (take-element (+ depth 1)) (with-text parts nodes)) []))
              (else (reject s (string-append "expected </" tag ">")))))))

  (let next ((nodes []) (has-root? #f))
    (skip-space s)
    (cond ((accept s "<!--") (take-until s "-->") (next nodes has-root?))
          ((accept s "<?") (next (cons (take-instruction) nodes) has-root?))
          (has-root? (if (at-end? s) (reverse! nodes) (reject s "expected nothing after the root")))
          ((accept s "<!DOCTYPE") (skip-doctype s) (next nodes #f))
          (else (expect s "<") (next (cons (take-element 1) nodes) #t)))))

;; The SXML of the document in a port, a string or a u8vector. A name in a namespace starts with its
;; URI, or with the prefix that `namespaces` has for that.
(def (read-xml source namespaces: (namespaces []))
  (let* ((text (text-of source))
         (s (make-scanner (with-plain-line-endings (string-trim-prefix "\uFEFF" text)) 0))
         (chosen (chosen-prefixes namespaces)))
    (when (> (string-length text) max-size) (reject s "the document is too long"))
    ['*TOP* (if (null? chosen) [] [['@ ['*NAMESPACES* . chosen]]]) ... (parse s chosen) ...]))
