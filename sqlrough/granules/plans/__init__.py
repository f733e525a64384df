"""Ways to count granules. All give the same counts."""
