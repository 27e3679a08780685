;; Interfaces for another module to use.
(export (interface-out Sender) (interface-out unchecked: #f Receiver) Sender-send-twice
        (rename: Sender Outbox))

(def (default-priority) 3)

(interface Sender (send (text : :string) priority: (priority : :fixnum := (default-priority))))
(interface Receiver (receive))

(definterface-extension-method Sender (send-twice self text)
  [(self.send text) (self.send text priority: 0)])
