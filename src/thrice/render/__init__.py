"""Everything that people read: issues, terminal, Markdown and HTML."""
