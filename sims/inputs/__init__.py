"""What people type and save, read the way that they write it."""
