;; The packages in $GERBIL_PATH/pkg. Each is a clone or a link, and is known by its folder there.
;; For the library's own use.
(import (only-in :std/make/settings read-package) (only-in :std/sort sort)
        (only-in :std/os/temporaries call-with-temporary-directory current-temporary-directory)
        ./command ./git ./sources)
(export packages-root package-folder installed? linked? installed-packages check-installed
        installed-tag declared-dependencies dependencies-of dependents-of in-build-order
        fetch-packages link-package remove-package)

(def (packages-root) (path-expand "pkg/" (path-expand (gerbil-path))))
(def (package-folder name) (string-append (packages-root) name))
(def (tag-file name) (string-append (package-folder name) ".jird-tag"))

(def (linked? name) (eq? (file-type-of (package-folder name)) 'symbolic-link))

;; A name that goes on inside a package could follow a link out of the folder.
(def (enclosing-package name)
  (alet* ((end (string-rindex name #\/)) (outer (substring name 0 end)))
    (or (enclosing-package outer) (and (package-at? outer) outer))))

(def (package-at? name)
  (or (linked? name) (file-exists? (path-expand "gerbil.pkg" (package-folder name)))))

(def (installed? name) (and (not (enclosing-package name)) (package-at? name)))

(def (check-installed name)
  (unless (installed? name) (refuse name " is not installed in " (packages-root))))

(def (check-vacant name)
  (alet (outer (enclosing-package name)) (refuse name " would lie inside the package " outer))
  (when (file-type-of (package-folder name)) (refuse (package-folder name) " exists already")))

(def (installed-packages)
  (def (packages-in prefix hidden)
    (concatenate
     (map (lambda (part) (packages-at (string-append prefix part)))
          (sort (directory-files [path: (package-folder prefix) ignore-hidden: hidden]) string<?))))
  (def (packages-at name)
    (cond ((package-at? name) [name])
          ((eq? (file-type-of (package-folder name)) 'directory)
           (packages-in (string-append name "/") 'dot-and-dot-dot))
          (else [])))
  (if (file-exists? (packages-root)) (packages-in "" #t) []))

(def (installed-tag name)
  (and (file-exists? (tag-file name)) (call-with-input-file (tag-file name) read)))

;; The strings in the `depend:` of a folder's gerbil.pkg.
(def (declared-dependencies folder)
  (let (listed (pgetq depend: (read-package folder) []))
    (unless (and (list? listed) (andmap (? (or string? symbol?)) listed))
      (refuse "the depend: of " (path-expand "gerbil.pkg" folder) " must be a list of strings"))
    (map as-string listed)))

;; Each is a Source.
(def (dependencies-of name)
  (let* ((folder (package-folder name))
         (base (if (linked? name) (path-normalize folder) (local-origin name))))
    (map (cut parse-source <> base) (declared-dependencies folder))))

(def (dependents-of name)
  (filter (lambda (other) (member name (map Source-name (dependencies-of other))))
          (installed-packages)))

;; These packages and the installed ones that they lead to, each after its dependencies.
(def (in-build-order names)
  (def ((visit path) name done)
    (cond ((member name path)
           (refuse "these packages depend on each other: "
                   (string-join (reverse (cons name path)) " -> ")))
          ((or (member name done) (not (installed? name))) done)
          (else (cons name (foldl (visit (cons name path)) done
                                  (map Source-name (dependencies-of name)))))))
  (reverse (foldl (visit []) [] names)))

;; Clones or fetches the sources and all that they depend on. With `insists?`, the tag of one of
;; these replaces the installed one, even if that is newer.
(def (fetch-packages sources insists?)
  (def visited (make-hash-table))
  (def (visit (source : Source) insists?)
    (let* ((name source.name)
           (is-new? (not (hash-key? visited name)))
           (tag (cond ((linked? name) #f)
                      ((and insists? source.tag) source.tag)
                      (else (newer-tag name (installed-tag name) source.tag)))))
      (when (or is-new? (not (equal? tag (hash-ref visited name))))
        (hash-put! visited name tag)
        (cond ((not (installed? name)) (clone-package source tag))
              ((not (linked? name)) (move-package name tag is-new?)))
        (for-each (cut visit <> #f) (dependencies-of name)))))
  (for-each (cut visit <> insists?) sources))

(def (note-tag name tag)
  (when tag (replace-file (tag-file name) (object->string tag))))

(def (check-out name folder tag)
  (when tag (announce "checking out " tag))
  (git-checkout name folder tag))

;; A failure leaves nothing behind.
(def (clone-package (source : Source) tag)
  (unless source.url
    (refuse source.name " is not linked, and says no place to clone it from; use HOST/USER/REPO, "
            "a git URL, or a path that starts with / or ./"))
  (check-vacant source.name)
  (announce "cloning " source.name)
  (create-directory* (packages-root))
  (parameterize ((current-temporary-directory (packages-root)))
    (call-with-temporary-directory ".cloning"
      (lambda (scratch)
        (let ((draft (path-expand "clone" scratch))
              (folder (package-folder source.name)))
          (git-clone source.url draft)
          (check-out source.name draft tag)
          (unless (file-exists? (path-expand "gerbil.pkg" draft))
            (refuse source.url " is no package: it has no gerbil.pkg"))
          (create-directory* (path-directory folder))
          (rename-file draft folder)))))
  (note-tag source.name tag))

(def (move-package name tag fetches?)
  (let (folder (package-folder name))
    (unless (file-exists? (path-expand ".git" folder)) (refuse folder " is no git repository"))
    (when fetches?
      (announce "fetching " name)
      (git-fetch name folder))
    (check-out name folder tag)
    (note-tag name tag)))

(def (link-package name folder)
  (unless (file-exists? (path-expand "gerbil.pkg" (path-expand folder)))
    (refuse folder " is no package: it has no gerbil.pkg"))
  (check-vacant name)
  (create-directory* (path-directory (package-folder name)))
  (create-symbolic-link (path-normalize folder) (package-folder name)))

;; Of a link, only the link goes.
(def (remove-package name)
  (let (folder (package-folder name))
    (if (linked? name) (delete-file folder) (delete-file-or-directory folder #t))
    (when (file-exists? (tag-file name)) (delete-file (tag-file name)))))
