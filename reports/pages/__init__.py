"""Files for a browser or a spreadsheet."""
