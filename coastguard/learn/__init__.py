"""What checks a student's work and explains it: diagnose, audit and the exercises."""
