"""What the chat handlers and the workers share."""
