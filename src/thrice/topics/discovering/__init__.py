"""Makes topics of the findings that neither the user nor an issue has taken."""
