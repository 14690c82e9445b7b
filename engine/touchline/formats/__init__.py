"""One module per file format. Readers return a `Log`; writers take a `Report`."""
