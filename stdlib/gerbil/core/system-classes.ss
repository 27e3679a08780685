;; The classes of the built-in values.
prelude: :gerbil/core/base
(export #t)

(defrules %defclasses ()
  ((_ (name type) ...) (begin (def name (%class-object (%type type))) ...)))

;; The class of these built-in values, as a value.
(%defclasses
 (t::t :t) (object::t :object) (immediate::t :immediate) (char::t :char) (boolean::t :boolean)
 (atom::t :atom) (void::t :void) (eof::t :eof) (true::t :true) (false::t :false)
 (special::t :special) (number::t :number) (real::t :real) (integer::t :integer)
 (fixnum::t :fixnum) (bignum::t :bignum) (ratnum::t :ratnum) (flonum::t :flonum)
 (cpxnum::t :cpxnum) (symbolic::t :symbolic) (symbol::t :symbol) (keyword::t :keyword)
 (list::t :list) (pair::t :pair) (null::t :null) (sequence::t :sequence) (vector::t :vector)
 (string::t :string) (hvector::t :hvector) (u8vector::t :u8vector) (s8vector::t :s8vector)
 (u16vector::t :u16vector) (s16vector::t :s16vector) (u32vector::t :u32vector)
 (s32vector::t :s32vector) (u64vector::t :u64vector) (s64vector::t :s64vector)
 (f32vector::t :f32vector) (f64vector::t :f64vector) (values::t :values) (box::t :box)
 (procedure::t :procedure) (table::t :table) (port::t :port) (object-port::t :object-port)
 (character-port::t :character-port) (byte-port::t :byte-port) (device-port::t :device-port)
 (string-port::t :string-port) (u8vector-port::t :u8vector-port) (promise::t :promise)
 (foreign::t :foreign) (frame::t :frame) (return::t :return) (weak::t :weak)
 (vector-port::t :vector-port) (raw-device-port::t :raw-device-port)
 (tcp-server-port::t :tcp-server-port) (udp-port::t :udp-port) (directory-port::t :directory-port)
 (event-queue-port::t :event-queue-port) (readenv::t :readenv) (writeenv::t :writeenv)
 (readtable::t :readtable) (vm::t :vm))

(defrules %defpredicates ()
  ((_ (name type) ...) (begin (def (name value) (%has-type? value (%type type))) ...)))

;; Whether it is of the system class of this name.
(%defpredicates
 (atom? :atom) (special? :special) (sequence? :sequence) (hvector? :hvector) (weak? :weak)
 (raw-device-port? :raw-device-port) (udp-port? :udp-port)
 (event-queue-port? :event-queue-port) (readenv? :readenv) (writeenv? :writeenv) (vm? :vm)
 (writenv? :writeenv))

;; The class of any value.
(def (class-of value) (%class-object (%type-of value)))
