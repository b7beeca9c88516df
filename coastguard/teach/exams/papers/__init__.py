"""Worksheets and exams, as HTML, PDF, LaTeX and Moodle XML."""
