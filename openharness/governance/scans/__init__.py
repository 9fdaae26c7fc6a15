"""Static scans. They read files and run nothing."""
