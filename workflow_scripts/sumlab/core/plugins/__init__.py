"""Finding a method, a metric or a corpus, running a user's own, and knowing when it has changed."""
