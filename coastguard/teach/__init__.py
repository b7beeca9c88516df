"""What a lecturer needs: marks, exams and the course's site."""
