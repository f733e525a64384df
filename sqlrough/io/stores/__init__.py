"""Databases and lakes. Each needs an extra, whose library is imported only when a store is opened."""
