;; Gerbil's path to the part of the prelude that is about interfaces.
(export interface implement @implement definterface-extension-method cast try-cast satisfies?
        interface-instance? interface-instance-object &interface-instance-object
        interface-descriptor? interface-descriptor-type interface-descriptor-methods
        interface-cast-error?)
