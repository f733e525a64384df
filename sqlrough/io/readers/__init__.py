"""Each reader turns one sort of source into `Cells`, and decides nothing about roles or kinds."""
