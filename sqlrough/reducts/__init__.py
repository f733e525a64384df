"""Which attributes matter: criteria, and searches that know no SQL."""
