"""Finding the earlier events that relate to this one."""
