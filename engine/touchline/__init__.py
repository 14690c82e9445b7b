"""Soccer commentary that says only what it knows."""
