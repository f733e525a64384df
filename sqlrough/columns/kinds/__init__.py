"""What inference finds out about each way of writing a value. Each has its reader in sql/cells."""
