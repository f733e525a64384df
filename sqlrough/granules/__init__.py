"""How many rows of each class lie in each granule, and what follows from that."""
