;; The ways to name a package, and its versions.
;; For the library's own use.
(import (only-in :std/misc/path path-simplify) (only-in :std/pregexp pregexp-match)
        (only-in :std/misc/string string-trim-prefix string-trim-suffix)
        (only-in :std/net/uri uri-decode) ./command)
(export (struct-out Source) parse-source local-origin newer-tag)

;; `name` is its folder under pkg/. `url` is #f if the name does not say where to clone it from.
(defstruct Source (name url tag) final: #t)

(def local-host "localhost")

;; The repository that a package was cloned from, if that is on this machine.
(def (local-origin name)
  (and (string-prefix? (string-append local-host "/") name) (string-trim-prefix local-host name)))

;; A relative path starts at `base`, and is refused if that is #f.
(def (parse-source (text : :string) base)
  (def (source name url tag) (make-Source (checked-name name text) url (and tag (checked-tag tag))))
  (def (hosted host path url tag) (source (string-append host "/" (without-git path)) url tag))
  (def (local parts)
    (source (string-append local-host (without-git (car parts))) (car parts) (cdr parts)))
  (def (matching . pattern)
    (alet (groups (pregexp-match (apply string-append pattern) text)) (cdr groups)))
  (cond ((matching "^file://(?:localhost)?(/.*)$")
         => (match <> ([path] (local (split-local (url-path path))))))
        ((matching "^((?=/|~/|\\.\\.?(?:/|@|$)).*)$")
         => (match <> ([path] (local (split-local (absolute path base))))))
        ((matching "^((?:https?|ssh|git)://(?:\\w[^/@]*@)?"
                   "(\\w[\\w.-]*)(?::\\d+)?/([^@]+))(?:@(.*))?$")
         => (match <> ([url host path tag] (hosted host path url tag))))
        ((matching "^(\\w[\\w.-]*@(\\w[\\w.-]*):([^@]+))(?:@(.*))?$")
         => (match <> ([url host path tag] (hosted host path url tag))))
        ((matching "^(\\w[\\w.-]*)/([^@:/]+/[^@:]+)(?:@(.*))?$")
         => (match <> ([host path tag] (hosted host path (default-url host path) tag))))
        ((matching "^(\\w[\\w./+-]*)(?:@(.*))?$") => (match <> ([name tag] (source name #f tag))))
        (else (refuse "`" text "` names no package; use HOST/USER/REPO, a git URL, or a path"))))

(def (default-url host path)
  (if (getenv "GERBIL_PKG_GIT_USER" #f)
    (string-append "git@" host ":" (without-git path) ".git")
    (string-append "https://" host "/" (without-git path) ".git")))

(def (without-git path)
  (string-trim-suffix "/" (string-trim-suffix ".git" (string-trim-suffix "/" path))))

;; As in git, a % that starts no escape stands for itself.
(def (url-path path) (with-catch (lambda (_) path) (cut uri-decode path)))

(def (absolute path base)
  (unless (or base (memv (string-ref path 0) '(#\/ #\~)))
    (refuse "a package from another host cannot depend on the relative path " path))
  (path-expand path (or base "/")))

;; A folder's own name may have an @ in it.
(def (split-local path)
  (let (mark (and (not (file-exists? path)) (string-rindex path #\@)))
    (cons (path-simplify (if mark (substring path 0 mark) path))
          (and mark (substring path (+ mark 1) (string-length path))))))

(def (checked-name name text)
  (when (or (ormap (lambda (part) (member part '("" "." ".." ".git"))) (string-split name #\/))
            (equal? name local-host) (ormap (cut char<? <> #\space) (string->list name)))
    (refuse "`" text "` cannot be the name of a package"))
  name)

;; Nothing that git could take for an option, a range or a search.
(def (checked-tag tag)
  (unless (and (pregexp-match "^\\w[\\w./+-]*$" tag) (not (string-contains tag "..")))
    (refuse "`" tag "` cannot be a tag, a branch or a commit"))
  tag)

(def (version-of tag)
  (and (pregexp-match "^v\\d+(\\.\\d+)*$" tag)
       (map string->number (string-split (string-trim-prefix "v" tag) #\.))))

(def (version<? a b)
  (and (pair? b)
       (or (null? a) (< (car a) (car b)) (and (= (car a) (car b)) (version<? (cdr a) (cdr b))))))

;; The one that serves for both. #f is no wish, and the main branch is above every version.
(def (newer-tag name current wanted)
  (cond ((or (not wanted) (equal? current wanted) (member current '("main" "master"))) current)
        ((or (not current) (member wanted '("main" "master"))) wanted)
        ((and (version-of current) (version-of wanted))
         (if (version<? (version-of current) (version-of wanted)) wanted current))
        (else (refuse name " is wanted at " wanted ", but is installed at " current
                      "; `gxpkg update " name "@" wanted "` moves it"))))
