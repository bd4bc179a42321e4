"""Regular figures for users: arrays, geometries, files, pictures and Prolog."""
