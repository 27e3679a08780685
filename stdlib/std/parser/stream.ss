;; A port of characters that knows its place, and takes characters back.
(import ./base)
(export make-char-stream char-stream? char-stream-loc char-stream-close char-stream-peek
        char-stream-getc char-stream-ungetc port-location)

;; A port of characters that knows its place.
;;
;; `loc` is the place of the next character. `line-lengths` has the latest line first.
(defstruct char-stream (port unread loc line-lengths) constructor: :init! final: #t)

(defmethod {:init! char-stream}
  (lambda (self (port : :port)) (struct-instance-init! self port [] (port-location port) [])))

;; A port does not count its characters, so offsets start where it is.
(def (port-location (port : :port))
  (location port (- (input-port-line port) 1) (- (input-port-column port) 1) 1 0))

;; Closes its port.
(def (char-stream-close (s : char-stream)) (close-input-port s.port))

;; The next character, which stays to be got, or the end-of-file object.
(def (char-stream-peek (s : char-stream)) (if (pair? s.unread) (car s.unread) (peek-char s.port)))

(def (move! (s : char-stream) lines column count)
  (with ((location port line _ size offset) s.loc)
    (set! s.loc (location port (+ line lines) column size (+ offset count)))))

;; Takes the next character.
(def (char-stream-getc (s : char-stream))
  (let ((c (if (pair? s.unread) (car s.unread) (read-char s.port))) (column (location-col s.loc)))
    (when (pair? s.unread) (set! s.unread (cdr s.unread)))
    (cond ((eq? c #\newline) (set! s.line-lengths (cons column s.line-lengths)) (move! s 1 0 1))
          ((char? c) (move! s 0 (+ column 1) 1)))
    c))

;; Takes back the character that was got last.
(def (char-stream-ungetc (s : char-stream) c)
  (cond ((eq? c #\newline)
         (move! s -1 (car s.line-lengths) -1)
         (set! s.line-lengths (cdr s.line-lengths)))
        ((char? c) (move! s 0 (- (location-col s.loc) 1) -1)))
  (set! s.unread (cons c s.unread)))
