"""Numbers and names on shirts, read from close-ups."""
