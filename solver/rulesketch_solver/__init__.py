"""Numbers only: relations of regions, layout, regular figures and rule search."""
