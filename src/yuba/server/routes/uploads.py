"""Files to attach to messages."""

ROUTES = ()
