"""Short rules: finding them, and putting them into words."""
