"""Running checks, and writing down what happened."""
