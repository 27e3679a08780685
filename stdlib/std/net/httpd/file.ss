;; A file as a response.
;; For the library's own use.
(import :std/error :std/io/interface :std/io/file :std/io/buffers/output ../uri ./request ./response
        ./status)
(export http-response-file)

;; The regular file under `root` that the path of a request names, after following links, or #f.
(def (file-under root path)
  (ignore-errors
   (let* ((folder (path-normalize (path-expand "./" root)))
          (file (path-normalize (string-append folder (uri-decode path)))))
     (and (string-prefix? folder file) (eq? (file-type file) 'regular) file))))

;; What is added to the file meanwhile is not sent.
(def (copy-file! (file : Reader) out size)
  (let (buffer (make-u8vector (min size 65536)))
    (let more ((left size))
      (when (> left 0)
        (let (count (file.read buffer 0 (min left (u8vector-length buffer)) 1))
          (put-items! out buffer 0 count)
          (more (- left count)))))))

(def (send-file (res : http-response) headers path)
  (check-argument (eq? (file-type path) 'regular) "a regular file" path)
  (let (file (open-file-reader path))
    (unwind-protect
     (let (size (Seeker-seek file 0 'end))
       (Seeker-seek file 0)
       (write-head! res 200 headers size)
       (when (eq? res.state 'plain) (copy-file! file res.link.out size))
       (http-response-end res))
     (Reader-close file))))

;; With `root:`, the path is that of a request, and whatever is no file in that folder gets a 404.
(def (http-response-file (res : http-response) headers (path : :string)
                         root: (root :? :string := #f))
  => :void
  (cond ((not root) (send-file res headers path))
        ((file-under root path) => (cut send-file res headers <>))
        (else (http-response-write-condition res Not-Found))))
