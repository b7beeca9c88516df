"""The teams of these tests need no base class."""
