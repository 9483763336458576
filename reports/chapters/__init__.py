"""What each study shows: its charts, any other tables, and its method in words."""
