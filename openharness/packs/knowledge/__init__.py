"""`knowledge`: local documents de-duplicated, cut into hashed chunks, and searched as memory is."""
