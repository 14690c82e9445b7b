"""The generators, their vocabulary and the checker."""
