"""Optional language models, on this computer or on a server that the user names. They are off by default."""
