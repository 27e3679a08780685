;; Data as bytes. The bytes are the UTF-8 of what `write-shared` prints.
prelude: :gerbil/core/base
(import ./basics ./gambit-tables ./numeric-vectors ./printing ./symbols)
(export object->u8vector u8vector->object)

;; A copy with the same sharing and cycles. Each part goes through `before` on the way down, and
;; through `after` on the way up.
(def (copy-graph root before after)
  (def copies (make-table test: eq?))
  (let copy ((original root))
    (def (filled shell fill!)
      (table-set! copies original shell)
      (fill! shell)
      (let (result (after shell))
        (table-set! copies original result)
        result))
    (let (known (table-ref copies original copies))
      (if (not (eq? known copies))
          known
          (let (part (before original))
            (cond ((pair? part)
                   (filled (cons #f #f)
                           (lambda (pair)
                             (set-car! pair (copy (car part)))
                             (set-cdr! pair (copy (cdr part))))))
                  ((vector? part)
                   (filled (make-vector (vector-length part) #f)
                           (lambda (shell) (vector-copy! shell 0 (vector-map copy part)))))
                  ((box? part)
                   (filled (box #f) (lambda (shell) (set-box! shell (copy (unbox part))))))
                  (else (filled part void))))))))

(def (readable part)
  (if (or (pair? part) (vector? part) (box? part) (null? part) (boolean? part) (number? part)
          (char? part) (string? part) (symbol? part) (keyword? part) (void? part) (eof-object? part)
          (dssl-object? part) (bytevector? part) (s8vector? part) (u16vector? part)
          (s16vector? part) (u32vector? part) (s32vector? part) (u64vector? part) (s64vector? part)
          (f32vector? part) (f64vector? part))
      part
      (%fail "cannot serialize" (list part))))

;; Data as bytes, with its sharing and cycles. `encode` stands in for each part first.
(def (object->u8vector object (encode : :procedure := values))
  (let (port (open-output-string))
    (write-shared (copy-graph object encode readable) port)
    (string->utf8 (get-output-string port))))

;; The data that `object->u8vector` was given. `decode` replaces each part.
(def (u8vector->object (bytes : :u8vector) (decode : :procedure := values))
  (when (= (bytevector-length bytes) 0)
    (%fail "expected a serialized object, but got" (list bytes)))
  (copy-graph (read (open-input-string (utf8->string bytes))) values decode))
