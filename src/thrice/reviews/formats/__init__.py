"""One module a layout. Each has `read(post)`, which returns None for a comment that it does not recognise."""
