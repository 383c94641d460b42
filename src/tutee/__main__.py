"""`python -m tutee`, for where the `tutee` command is not on the path."""

from tutee.cli import main

raise SystemExit(main())
