"""Shows and compares students' code. It is only ever text here: nothing runs or compiles it."""
