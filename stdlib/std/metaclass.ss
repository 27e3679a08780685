;; The class that metaclasses extend, which the prelude has.
(export class)
