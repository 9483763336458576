"""What text, figures and pages are made of."""
