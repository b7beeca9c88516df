"""The budget of a piece of work, the guard on a student's code, and work in other processes."""
