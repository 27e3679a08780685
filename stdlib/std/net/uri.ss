;; Percent-encoding (RFC 3986), and forms.
(import :std/error :std/text/utf8 (only-in :std/text/hex hex unhex*))
(export uri-encode uri-decode form-url-encode form-url-decode query-string make-uri-encoding-table
        uri-unreserved-chars uri-gendelim-chars uri-subdelim-chars)

(def uri-unreserved-chars "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-._~")
(def uri-gendelim-chars ":/?#[]@")
(def uri-subdelim-chars "!$&'()*+,;=")

;; Has for each byte the character that stands for it, or #f. `replaced` has pairs of characters.
(def (make-uri-encoding-table (kept : :string) (replaced : :list := [])) => :vector
  (let (table (make-vector 256 #f))
    (string-for-each (lambda (char) (vector-set! table (char->integer char) char)) kept)
    (for-each (lambda (pair) (vector-set! table (char->integer (car pair)) (cdr pair))) replaced)
    table))

(def plain-encoding (make-uri-encoding-table uri-unreserved-chars))
(def form-encoding (make-uri-encoding-table uri-unreserved-chars '((#\space . #\+))))
(def form-decoding (make-uri-encoding-table "" '((#\+ . #\space))))

;; The text, with %XX for each byte of its UTF-8 that the table does not keep.
(def (uri-encode (text : :string) (table : :vector := plain-encoding)) => :string
  (let* ((bytes (string->utf8 text)) (encoded (make-string (fx* 3 (u8vector-length bytes)) #\%)))
    (let next ((from 0) (to 0))
      (if (fx< from (u8vector-length bytes))
        (let* ((byte (u8vector-ref bytes from)) (char (vector-ref table byte)))
          (cond (char (string-set! encoded to char))
                (else (string-set! encoded (fx+ to 1) (char-upcase (hex (fxquotient byte 16))))
                      (string-set! encoded (fx+ to 2) (char-upcase (hex (fxand byte 15))))))
          (next (fx+ from 1) (fx+ to (if char 1 3))))
        (substring encoded 0 to)))))

;; The reverse of `uri-encode`.
(def (uri-decode (text : :string) (table :? :vector := #f)) => :string
  (def bytes (string->utf8 text))
  (def (digit at)
    (or (and (fx< at (u8vector-length bytes)) (unhex* (integer->char (u8vector-ref bytes at))))
        (raise-bad-argument uri-decode "two hexadecimal digits after each %" text)))
  (let next ((from 0) (to 0))
    (def (put byte size)
      (u8vector-set! bytes to byte)
      (next (fx+ from size) (fx+ to 1)))
    (if (fx< from (u8vector-length bytes))
      (let (byte (u8vector-ref bytes from))
        (cond ((and table (vector-ref table byte)) => (lambda (char) (put (char->integer char) 1)))
              ((fx= byte (char->integer #\%))
               (put (fx+ (fx* 16 (digit (fx+ from 1))) (digit (fx+ from 2))) 3))
              (else (put byte 1))))
      (utf8->string bytes 0 to))))

;; A field is a pair of a name and a value, which is #f for none.
(def (form-url-encode (fields : :list) (plus-for-space? #t)) => :string
  (def (encode text) (uri-encode text (if plus-for-space? form-encoding plain-encoding)))
  (def (field->string (field : :pair))
    (if (cdr field)
      (string-append (encode (car field)) "=" (encode (cdr field)))
      (encode (car field))))
  (string-join (map field->string fields) #\&))

;; The fields of a form, as pairs.
(def (form-url-decode (text : :string)) => :list
  (def (string->field part)
    (def (decode start end) (uri-decode (substring part start end) form-decoding))
    (let ((sign (string-index part #\=)) (end (string-length part)))
      (cons (decode 0 (or sign end)) (and sign (decode (fx+ sign 1) end)))))
  (map string->field (remove string-empty? (string-split text #\&))))

;; Appends names and values as they display, without encoding them. It skips those of value #f.
(def (query-string path . options) => :string
  (call-with-output-string
   (lambda (port)
     (display path port)
     (let next ((options options) (separator #\?))
       (match options
         ([] (void))
         ([_ #f . more] (next more separator))
         ([name value . more]
          (for-each (cut display <> port) [separator name #\= value])
          (next more #\&)))))))
