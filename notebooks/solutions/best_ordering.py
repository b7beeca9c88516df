"""Put MAX's best branch first, and start each of the others with a leaf that refutes it."""

answer = [[5, 6, 9], [4, 7, 8], [1, 3, 10]]
