# Each suite lists its own files.
