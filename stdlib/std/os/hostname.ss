(export (rename: host-name hostname))
