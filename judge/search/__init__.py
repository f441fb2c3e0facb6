"""Hunt for a failure: inputs from any source, stress, shrinking and big inputs."""
