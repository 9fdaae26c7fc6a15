"""What a task package is: states, documents, seals, receipts and findings. No I/O."""
