"""What the user does about a conversation's changes to files: reviewing, undoing, redoing and applying them."""
