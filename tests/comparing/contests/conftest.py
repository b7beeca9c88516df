collect_ignore = ["stand_in_engine"]  # its files import each other as the real ones do
