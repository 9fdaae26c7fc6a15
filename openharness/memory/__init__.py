"""The archive as memory: searching it, asking it why, and running its checks again."""
