"""Learning rules from labelled images, and classifying with them."""
