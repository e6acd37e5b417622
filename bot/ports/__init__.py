"""What adapters implement and send."""
