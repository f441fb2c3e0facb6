"""Linux, macOS and WSL."""
