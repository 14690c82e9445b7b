"""Events from the camera work: one feature sequence, and the model that reads it."""
