"""What every picture is made with."""
