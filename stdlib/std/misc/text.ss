;; The text of a file as a constant.
(export include-text)

;; The text of a file, which is read when the program is compiled. A relative path starts at the
;; folder of the source file.
(defsyntax (include-text stx)
  (syntax-case stx ()
    ((_ path)
     (stx-string? #'path)
     (let* ((source (alet (place (stx-source #'path)) (source-location-path place)))
            (file (path-expand (stx-e #'path) (and source (path-directory source)))))
       (unless (file-exists? file) (raise-syntax-error #f "no such file" stx #'path))
       (read-file-string file)))))
