"""What each column holds, and how its cells become values."""
