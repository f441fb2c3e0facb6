"""Cases and settings from folders, zips, packages and the browser."""
