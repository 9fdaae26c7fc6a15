"""The archive as memory."""
