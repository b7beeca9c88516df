"""Berkeley's and Melbourne's contest: its teams play here, and ours play there."""
