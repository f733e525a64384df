"""Spark. It needs the extra, so it is imported only once it is asked for."""
