"""What one player can work out from the log. It is imported on first use."""
