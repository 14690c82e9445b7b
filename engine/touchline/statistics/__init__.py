"""Season statistics, and questions about them."""
