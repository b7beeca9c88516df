"""Makes questions to work by hand, and solves them. `views/papers` puts them on paper."""
