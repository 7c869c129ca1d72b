"""What each user has chosen for themselves."""

ROUTES = ()
