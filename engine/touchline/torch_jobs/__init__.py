"""What ordinary use needs torch for. Each job runs in a child process."""
