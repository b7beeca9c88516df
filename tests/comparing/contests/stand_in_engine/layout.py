class Layout:
    def __init__(self, rows):
        self.width, self.height = len(rows[0]), len(rows)
        self.marks = {(x, y): m for y, row in enumerate(rows[::-1]) for x, m in enumerate(row)}

    def cells(self, wanted):
        return sorted(cell for cell, mark in self.marks.items() if mark == wanted)
