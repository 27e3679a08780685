;; POSIX paths as strings. Only the procedures that normalize look at the file system.
(import :std/error)
(export #t)

;; Adds the extension, unless the path has one. An extension starts with its dot. #f leaves the path
;; as it is.
(def (path-default-extension (path : :string) (extension :? :string)) => :string
  (if (and extension (path-extension-is? path "")) (string-append path extension) path))

;; Replaces its extension, unless the new one is #f.
(def (path-force-extension (path : :string) (extension :? :string)) => :string
  (if extension (string-append (path-strip-extension path) extension) path))

;; Whether it has this extension, which starts with its dot.
(def (path-extension-is? (path : :string) extension) (equal? (path-extension path) extension))

;; The path that the parts lead to from `top`.
(def (subpath (top : :string) . parts) (path-expand (string-join parts #\/) top))

;; The rest of a path that lies under `base`, or #f.
(def (subpath? path base)
  (and (string? path) (string? base)
       (let* ((base (if (string-suffix? "/" base) base (string-append base "/")))
              (size (string-length base)))
         (cond ((string-prefix? base path)
                (string-copy path (or (string-index path (lambda (c) (not (eq? c #\/))) size)
                                      (string-length path))))
               (else (and (equal? (string-append path "/") base) ""))))))

;; The rest of a path that lies under `base`, or else the path.
(def (path-enough path base) (or (subpath? path base) path))

;; Whether it starts with a slash.
(def (path-absolute? (path : :string)) (string-prefix? "/" path))

;; Whether it is a string that starts with a slash.
(def (absolute-path? value) (and (string? value) (path-absolute? value)))

;; From a path, a thunk that gives one, or #f for the current directory.
(def (get-absolute-path designator)
  (let (path (cond ((procedure? designator) (designator))
                   (else (or designator (current-directory)))))
    (if (absolute-path? path) path (raise-bad-argument get-absolute-path "an absolute path" path))))

;; The path, made absolute from the base or the current directory.
(def (ensure-absolute-path (path : :string) (base #f))
  (if (path-absolute? path) path (path-expand path (get-absolute-path base))))

;; Drops `.`, doubled slashes, and each `..` with the name before it. A final slash stays.
(def (path-simplify (path : :string) keep-dot-dot: (keep? #f) keep..?: (also-keep? #f)) => :string
  (def absolute? (path-absolute? path))
  (def (add name names)
    (cond ((member name '("" ".")) names)
          ((or keep? also-keep? (not (equal? name ".."))) (cons name names))
          ((null? names) (if absolute? names [name]))
          ((equal? (car names) "..") (cons name names))
          (else (cdr names))))
  (let (names (reverse (foldl add [] (string-split path #\/))))
    (string-append (if absolute? "/" "") (string-join names #\/)
                   (if (and (pair? names) (string-suffix? "/" path)) "/" ""))))

;; Simplifies a path that cannot be normalized, such as one that names nothing.
(def (path-maybe-normalize (path : :string))
  (try (path-normalize path) (catch (os-exception? _) (path-simplify path))))

;; Its folder, simplified.
(def (path-simplify-directory (path : :string)) (path-simplify (path-directory path)))
;; Its folder, normalized if that can be done, and else simplified.
(def (path-normalized-directory (path : :string)) (path-maybe-normalize (path-directory path)))

;; The folder above a folder.
(def (path-parent (path : :string)) (path-maybe-normalize (path-expand "../" path)))
