"""From findings to topics."""
