"""What lasts in the `out` folder from one run to the next, and how it is written safely."""
