"""Reading and correcting commentary, facts and links."""
