"""From a comment to findings: trust, parsing, outcomes and masking."""
