(import :std/markup/xml :std/parser/base :std/test)
(export xml-test)

(def (text-of sxml) (call-with-output-string (cut write-xml sxml <>)))
(def (repeated text count) (string-concatenate (make-list count text)))

(def shelf
  (read-xml "<shelf><book id='a' class='old thin'><t>One</t></book>
             <book id='b'><t>Two</t></book></shelf>"))

(def xml-test
  (test-suite "XML"
    (test-case "reading"
      (check (read-xml (string-append "<?xml version='1.0'?><!DOCTYPE a [<!ENTITY e '>'>]>\r\n"
                                      "<a x='1\t&lt;' y = \"&#x3bb;\"> <b/>t\r\n&amp;<!--c-->"
                                      "<![CDATA[<&]]>&#233;</a ><!--d-->"))
             => '(*TOP* (*PI* xml "version='1.0'") (a (@ (x "1 <") (y "λ")) (b) "t\n&<&é")))
      (check (map read-xml [(@bytes "<é/>") (open-input-string "<é/>")])
             => (make-list 2 '(*TOP* (é)))))
    (test-case "namespaces"
      (def text
        "<a xmlns='urn:a' xmlns:p='urn:p' p:x='1' y='2'><b xmlns=''/><p:c xml:lang='en'/><d/></a>")
      (def root '(urn:a:a (@ (urn:p:x "1") (y "2")) (b) (urn:p:c (@ (xml:lang "en"))) (urn:a:d)))
      (check (read-xml text) => ['*TOP* root])
      (check (read-xml (text-of root)) => ['*TOP* root])
      (let (short (read-xml "<a xmlns='urn:a'/>" namespaces: '(("urn:a" . "n"))))
        (check short => '(*TOP* (@ (*NAMESPACES* (n "urn:a"))) (n:a)))
        (check (text-of short) => "<n:a xmlns:n=\"urn:a\" />")))
    (test-case "malformed documents"
      (for-each (lambda (text) (check-exception (read-xml text) parse-error?))
                ["" "<a>" "<a></b>" "<a></ab>" "<a/><a/>" "<a x/>" "<a x=1/>" "<a x='<'/>" "<1/>"
                 "<a x='1' x='2'/>" "<a x='1'y='2'/>" "<p:a/>" "<a>&#xD800;</a>" "<a>&</a>" "<!--"])
      (check (with-catch error-message (cut read-xml "<a>\n <b></a>"))
             => "invalid XML: expected </b> at line 2, column 7"))
    (test-case "declared entities are not expanded"
      (check-exception (read-xml "<!DOCTYPE a [<!ENTITY e 'x'>]><a>&e;</a>") parse-error?)
      (check-exception (read-xml "<!DOCTYPE a [<!ENTITY e SYSTEM 'xml-test.ss'>]><a>&e;</a>")
                       parse-error?))
    (test-case "depth"
      (check (read-xml (string-append (repeated "<a>" 4096) (repeated "</a>" 4096))) ? pair?)
      (check-exception (read-xml (string-append (repeated "<a>" 4097) (repeated "</a>" 4097)))
                       parse-error?))
    (test-case "writing"
      (check (text-of '(*TOP* (*PI* xml "v")
                        (a (@ (x "\"<\n") (on) (off #f)) "<&" 1 ((b) (*COMMENT* "c")))))
             => "<?xml v?><a x=\"&quot;&lt;&#10;\" on=\"on\">&lt;&amp;1<b /><!--c--></a>")
      (check-output (print-sxml->xml '(a (b "t")) indent: 0) "<a\n ><b\n  >t</b\n ></a\n>")
      (for-each (lambda (sxml) (check-exception (text-of sxml) contract-violation-error?))
                '((|a b|) (a (@ (|x="| "1"))) (*COMMENT* "-->") (*PI* a "?>"))))
    (test-case "searching"
      (check (sxml-select shelf (sxml-e? 't) cadr) => ["One" "Two"])
      (check (sxml-find shelf (sxml-class? "thin") (cut sxml-attribute-e <> 'id)) => "a")
      (check (sxml-find/context shelf (sxml-id? "b") (lambda (_ above) (map car above)))
             => '(shelf *TOP*))
      (check [(sxml-select* shelf (sxml-e? 't)) (sxml-find* shelf (sxml-e? 'shelf) car)]
             => '(() shelf)))
    (test-case "paths"
      (check (map (lambda (path) ((sxpath path) shelf))
                  '((shelf book t *text*) (// @ id) (// (book (@ id (equal? "b"))) *)
                    (* (book -2) t) (none)))
             => '(("One" "Two") ((id "a") (id "b")) ((t "Two")) ((t "One")) ())))))
