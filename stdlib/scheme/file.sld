;; Opening, testing and deleting files.
(define-library (scheme file)
  (import (jird core) (jird ports))
  (export call-with-input-file call-with-output-file delete-file file-exists?
          open-binary-input-file open-binary-output-file open-input-file open-output-file
          with-input-from-file with-output-to-file))
