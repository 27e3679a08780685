;; What the package manager asks of git. No shell is involved, and what a user wrote is never in the
;; place of an option.
;; For the library's own use.
(import (only-in :std/misc/process run-process) (only-in :std/misc/string string-trim-eol)
        ./command)
(export git-clone git-fetch git-checkout git-version)

;; What it prints, on either stream. If it fails, the value of `fail` on that.
(def (git folder arguments fail)
  (let* ((status #f)
         (output (run-process ["git" "-C" folder arguments ...] stderr-redirection: #t
                              check-status: (lambda (given settings) (set! status given)))))
    ((if (= status 0) identity fail) (string-trim-eol output))))

(def ((refusing . task) output) (refuse "cannot " (apply as-string task) "\n" output))

(def (git-clone url folder)
  (git "." ["clone" "--quiet" "--" url folder] (refusing "clone " url)))

(def (git-fetch name folder)
  (git folder ["fetch" "--quiet" "--force" "--tags" "origin"] (refusing "fetch " name)))

;; A tag, a branch or a commit, or for #f the default branch.
(def (git-checkout name folder tag)
  (def (commit-of revision)
    (git folder ["rev-parse" "--quiet" "--verify" (string-append revision "^{commit}")] false))
  (let (commit (ormap commit-of (if tag
                                  [(string-append "refs/tags/" tag)
                                   (string-append "refs/remotes/origin/" tag) tag]
                                  ["refs/remotes/origin/HEAD"])))
    (unless commit
      (refuse name " has no " (if tag "tag, branch or commit " "default branch") (or tag "")))
    (git folder ["checkout" "--quiet" "--detach" commit "--"] (refusing "check out " name))))

(def (git-version folder)
  (or (and (file-exists? (path-expand ".git" folder))
           (git folder ["describe" "--tags" "--always"] false))
      "unknown"))
