"""The commands that start with a slash. The terminal and the web app offer the same ones, and only draw the replies."""
