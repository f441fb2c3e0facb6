"""Is a script ready to paste into a site? It is only ever read here, never run."""
