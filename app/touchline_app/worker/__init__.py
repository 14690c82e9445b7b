"""Analysis runs in other processes, so that the window never loads a model and outlives a crash."""
