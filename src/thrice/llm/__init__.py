"""An optional language model: how it is reached, what it is asked, and what its answers mean."""
