"""The command line. It has no public Python interface."""
