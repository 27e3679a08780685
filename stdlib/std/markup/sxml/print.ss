;; Writes SXML as XML or as HTML. Text is escaped, and what would end its context early is refused.
(import :std/error ./sxml-inf)
(export current-sxml-output-port current-sxml-output-xml? current-html-void-tags
        current-html-raw-tags html-void-tag? html-raw-tag? sxml-element? sxml-element-attributes
        sxml-special-tag? write-sxml write-sxml-atom write-sxml-attribute
        (rename: write-sxml write-sxml-element) (rename: write-sxml write-sxml-special-tag))

;; #f stands for the current output port.
(def current-sxml-output-port (make-parameter #f))

;; Whether the writers write XML, or else HTML.
(def current-sxml-output-xml? (make-parameter #t))

;; The elements that have no end tag in HTML.
(def current-html-void-tags
  (make-parameter '(area base br col command embed hr img input keygen link meta param source track
                    wbr)))

;; The elements whose text HTML does not escape.
(def current-html-raw-tags (make-parameter '(script style xmp)))

(def (default-port) (or (current-sxml-output-port) (current-output-port)))

(def (is-among? name tags) (and (memq (make-symbol (string-downcase (as-string name))) tags) #t))

;; Whether the name, in either case, is among `current-html-void-tags`.
(def (html-void-tag? name) (is-among? name (current-html-void-tags)))
;; Whether the name, in either case, is among `current-html-raw-tags`.
(def (html-raw-tag? name) (is-among? name (current-html-raw-tags)))

;; Whether it is a list that starts with a symbol.
(def (sxml-element? node) (and (sxml-e node) #t))
;; A list of (name value), or #f.
(def (sxml-element-attributes node) (sxml-attributes node))

;; Whether it is a node such as `(*TOP* ...)`, whose name starts with a star.
(def (sxml-special-tag? node)
  (and (sxml-e node) (string-prefix? "*" (symbol->string (car node)))))

(def (text-of atom) (if (string? atom) atom (call-with-output-string (cut display atom <>))))

;; #f and void print nothing.
(def (write-sxml-atom atom port: (port (default-port)) in-attribute?: (in-attribute? #f)
                      quote-char: (mark #\"))
  (def (escape c)
    (case c
      ((#\<) "&lt;") ((#\>) "&gt;") ((#\&) "&amp;") ((#\return) "&#13;")
      ((#\") (and in-attribute? (eq? c mark) "&quot;"))
      ((#\') (and in-attribute? (eq? c mark) "&#39;"))
      ((#\newline) (and in-attribute? "&#10;"))
      ((#\tab) (and in-attribute? "&#9;"))
      (else #f)))
  (when (and atom (not (void? atom)))
    (let (text (text-of atom))
      (let next ((start 0))
        (let (at (string-index text escape start))
          (write-string text port start (or at (string-length text)))
          (when at
            (write-string (escape (string-ref text at)) port)
            (next (+ at 1))))))))

(def (checked-name name)
  (let (text (as-string name))
    (when (or (string-empty? text)
              (string-index text (lambda (c) (or (char<=? c #\space) (string-index "<>&\"'/=" c)))))
      (raise-bad-argument write-sxml "a name that markup can hold" name))
    text))

;; Text that is written as it is, and so must lack its own terminator.
(def (verbatim parts terminator (separator ""))
  (let (text (string-join (map text-of parts) separator))
    (when (string-contains-ci text terminator)
      (raise-bad-argument write-sxml (string-append "text without " terminator) text))
    text))

;; HTML also ends a comment at a `>` that follows its opening dashes.
(def (comment-text parts)
  (let (text (verbatim parts "--"))
    (string-append (if (or (string-prefix? ">" text) (string-prefix? "->" text)) " " "") text
                   (if (string-suffix? "-" text) " " ""))))

;; One with the value #f is left out. One with no value, or #t, is a boolean attribute.
(def (write-sxml-attribute attribute port: (port (default-port))
                           xml?: (xml? (current-sxml-output-xml?)) quote-char: (mark #\"))
  (with ([name . parts] attribute)
    (let (boolean? (member parts '(() (#t))))
      (unless (equal? parts '(#f))
        (print port: port " " (checked-name name))
        (when (or xml? (not boolean?))
          (print port: port "=" mark)
          (for-each (cut write-sxml-atom <> port: port in-attribute?: #t quote-char: mark)
                    (if boolean? [name] parts))
          (write-char mark port))))))

;; A name that `read-xml` has prefixed with a URI gets a declared prefix in its place. Gives the
;; element's name and attributes.
(def (with-declarations name attributes)
  (def declarations [])
  (def (declared name)
    (let* ((text (as-string name)) (colon (string-rindex text #\:))
           (uri (and colon (substring text 0 colon))))
      (if (and uri (string-index uri (lambda (c) (memq c '(#\: #\/)))))
        (let (prefix (as-string "ns" (length declarations)))
          (set! declarations (cons [(string-append "xmlns:" prefix) uri] declarations))
          (string-append prefix (string-copy text colon)))
        name)))
  (let* ((name (declared name))
         (attributes (map (lambda (entry) (cons (declared (car entry)) (cdr entry))) attributes)))
    (values (checked-name name) (append (reverse declarations) attributes))))

(def (namespace-attributes top)
  (map (lambda (entry) [(as-string "xmlns:" (car entry)) (cadr entry)])
       (agetq '*NAMESPACES* (or (sxml-attributes top) []) [])))

;; Writes a node as XML or HTML. An indent of #t or a number breaks lines inside the tags, where
;; white space means nothing.
(def (write-sxml sxml port: (port (default-port)) indent: (indent #f)
                 xml?: (xml? (current-sxml-output-xml?)) quote-char: (mark #\"))
  (def (put . parts) (for-each (cut write-string <> port) parts))
  (def (end-tag level closing)
    (when level (put "\n" (make-string level #\space)))
    (put closing))
  (def (put-element node level inherited)
    (let (((values name attributes)
           (with-declarations (car node) (append inherited (or (sxml-attributes node) []))))
          (children (sxml-children node))
          (inner (and level (+ level 1))))
      (put "<" name)
      (for-each (cut write-sxml-attribute <> port: port xml?: xml? quote-char: mark) attributes)
      (cond ((and (null? children) (or xml? (html-void-tag? name)))
             (end-tag level (cond ((not xml?) ">") (level "/>") (else " />"))))
            (else (end-tag inner ">")
                  (if (and (not xml?) (html-raw-tag? name))
                    (put (verbatim children (string-append "</" name)))
                    (put-all children inner []))
                  (put "</" name)
                  (end-tag level ">")))))
  (def (put-special node level)
    (def (quoted part) (if (string? part) (string-append "\"" (verbatim [part] "\"") "\"") part))
    (case (string-downcase (symbol->string (car node)))
      (("*top*") (put-all (sxml-children node) level (namespace-attributes node)))
      (("*pi*") (put "<?" (verbatim (cdr node) "?>" " ") "?>"))
      (("*comment*") (put "<!--" (comment-text (cdr node)) "-->"))
      (("*cdata*") (put "<![CDATA[" (verbatim (cdr node) "]]>") "]]>"))
      (("*decl*") (put "<!" (verbatim (map quoted (cdr node)) ">" " ") ">"))
      (("*unencoded*") (apply put (map text-of (cdr node))))
      (else (raise-bad-argument write-sxml "a known special tag" (car node)))))
  (def (put-all nodes level inherited) (for-each (cut put-node <> level inherited) nodes))
  (def (put-node node level inherited)
    (cond ((sxml-special-tag? node) (put-special node level))
          ((sxml-element? node) (put-element node level inherited))
          ((list? node) (put-all node level inherited))
          ((procedure? node) (put-node (node) level inherited))
          (else (write-sxml-atom node port: port))))
  (check-argument (memq mark '(#\" #\')) "a single or a double quote" mark)
  (put-node sxml (if (eq? indent #t) 0 indent) []))
