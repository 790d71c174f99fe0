raise SystemExit("unfinished")
